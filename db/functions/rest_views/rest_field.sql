create or replace function gateledger_private.rest_field(parse gateledger_private.rest_parse)
returns gateledger_private.rest_parse
language plpgsql stable
as $$
declare
  v_parse gateledger_private.rest_parse := gateledger_private.rest_name(parse);
  v_sql text;
  v_type text;
  v_name text := v_parse.name;
  v_arrow text;
  v_is_index boolean;
begin
  if starts_with(v_parse.unread, '(') then
    perform gateledger_private.rest_expected('a column', parse.unread);
  end if;

  select 'v.' || quote_ident(a.attname), format_type(a.atttypid, -1) into v_sql, v_type
  from pg_attribute a where a.attrelid = parse.view and a.attname = v_name and a.attnum > 0;
  if not found then
    raise undefined_column using
      message = format('%s has no column %s.', parse.view::regclass, gateledger_private.quoted(v_name)),
      hint = gateledger_private.did_you_mean(v_name, gateledger_private.rest_columns(parse.view));
  end if;

  while starts_with(v_parse.unread, '->') loop
    if v_type = 'text' and v_arrow is not null then
      perform gateledger_private.rest_expected('the end of the path, since ->> gives text', v_parse.unread);
    elsif v_type <> 'jsonb' then
      v_sql := format('to_jsonb(%s)', v_sql);
    end if;
    v_arrow := case when starts_with(v_parse.unread, '->>') then '->>' else '->' end;
    v_type := case v_arrow when '->>' then 'text' else 'jsonb' end;
    v_parse.unread := substr(v_parse.unread, length(v_arrow) + 1);

    v_is_index := v_parse.unread ~ '^-?[0-9]+(->|[.,]|$)';
    v_parse := gateledger_private.rest_name(v_parse);
    v_parse := gateledger_private.rest_bind(v_parse, v_parse.name, case when v_is_index then 'integer' else 'text' end);
    v_sql := format('(%s %s %s)', v_sql, v_arrow, v_parse.sql);
    v_name := case when v_is_index then v_name else v_parse.name end;

    if cardinality(v_parse.bound) - cardinality(parse.bound) > 16 then
      perform gateledger_private.rest_expected('a JSON path of at most 16 steps', parse.unread);
    end if;
  end loop;

  v_parse.sql := v_sql;
  v_parse.type := v_type;
  v_parse.name := v_name;
  return v_parse;
end
$$;

comment on function gateledger_private.rest_field is
  'Reads a column with its JSON path, like payload->files->>0. Its name is its last key, or else the column''s.';
