-- The smallest steps of reading a PostgREST query.

create or replace function gateledger_private.rest_expected(what text, unread text)
returns void
language plpgsql stable
as $$
begin
  raise sqlstate 'PG100' using
    message = format('Expected %s, and found %s.', what,
      case unread when '' then 'the end' else gateledger_private.quoted(unread) end),
    hint = 'This is a subset of PostgREST: it has no embedding, casts or aggregates.';
end
$$;

comment on function gateledger_private.rest_expected is 'Refuses a query that is outside the grammar, and shows where.';

create or replace function gateledger_private.rest_bind(parse gateledger_private.rest_parse, value text, type text)
returns gateledger_private.rest_parse
language plpgsql stable
as $$
declare
  v_parse gateledger_private.rest_parse := parse;
begin
  v_parse.bound := parse.bound || value;
  v_parse.sql := format('$1[%s]::%s', cardinality(v_parse.bound), type);
  return v_parse;
end
$$;

comment on function gateledger_private.rest_bind is
  'Makes the caller''s text a parameter. The type is ours or the catalog''s, never the caller''s.';

create or replace function gateledger_private.rest_word(parse gateledger_private.rest_parse, bare text)
returns gateledger_private.rest_parse
language plpgsql stable
set standard_conforming_strings = on
as $$
declare
  v_parse gateledger_private.rest_parse := parse;
  v_source text;
begin
  if starts_with(parse.unread, '"') then
    v_source := substring(parse.unread from '^"(?:[^"\\]|\\.)*"');
    if v_source is null then
      perform gateledger_private.rest_expected('a closing quote', parse.unread);
    end if;
    v_parse.name := regexp_replace(substr(v_source, 2, length(v_source) - 2), '\\(.)', '\1', 'g');
  else
    v_source := substring(parse.unread from bare);
    v_parse.name := v_source;
  end if;
  v_parse.unread := substr(parse.unread, length(v_source) + 1);
  return v_parse;
end
$$;

comment on function gateledger_private.rest_word is
  'Reads into name either text in double quotes, with backslash escapes, or what the pattern "bare" matches.';

create or replace function gateledger_private.rest_name(parse gateledger_private.rest_parse)
returns gateledger_private.rest_parse
language plpgsql stable
as $$
declare
  v_parse gateledger_private.rest_parse := parse;
begin
  v_parse.unread := ltrim(parse.unread);
  v_parse := gateledger_private.rest_word(v_parse, '^(?:[^-:.,>() ]|-(?!>)| +[^-:.,>() ])*');
  if v_parse.name = '' then
    perform gateledger_private.rest_expected('a name', parse.unread);
  elsif not starts_with(ltrim(parse.unread), '"') and v_parse.name ~ '^-(?![0-9]+$)|--|-$|- ' then
    perform gateledger_private.rest_expected('quotes around a name whose "-" does not join two words', parse.unread);
  end if;
  v_parse.unread := ltrim(v_parse.unread);
  return v_parse;
end
$$;

comment on function gateledger_private.rest_name is
  'Reads a column''s name, an alias or a JSON key, and the spaces around it.';

create or replace function gateledger_private.rest_columns(view oid)
returns text[]
language sql stable parallel safe
return array(select a.attname::text from pg_attribute a where a.attrelid = view and a.attnum > 0 order by a.attnum);

comment on function gateledger_private.rest_columns is 'The names of a view''s columns, in order.';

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

create or replace function gateledger_private.rest_list(parse gateledger_private.rest_parse)
returns gateledger_private.rest_parse
language plpgsql stable
as $$
declare
  v_parse gateledger_private.rest_parse := parse;
  v_items text[] := array[]::text[];
begin
  if not starts_with(ltrim(parse.unread), '(') then
    perform gateledger_private.rest_expected('a list like (1,2)', parse.unread);
  end if;
  v_parse.unread := ltrim(substr(ltrim(parse.unread), 2));

  if not starts_with(v_parse.unread, ')') then
    loop
      v_parse := gateledger_private.rest_word(v_parse, '^[^,)]*');
      v_items := v_items || v_parse.name;
      exit when not starts_with(v_parse.unread, ',');
      v_parse.unread := substr(v_parse.unread, 2);
      if cardinality(v_items) = 1000 then
        perform gateledger_private.rest_expected('a list of at most 1000 values', parse.unread);
      end if;
    end loop;
  end if;

  if not starts_with(v_parse.unread, ')') then
    perform gateledger_private.rest_expected('"," or ")"', v_parse.unread);
  end if;
  v_parse.unread := substr(v_parse.unread, 2);
  -- PostgREST reads ("") as it does ().
  if v_items = array[''] then
    v_items := array[]::text[];
  end if;
  return gateledger_private.rest_bind(v_parse, v_items::text, parse.type || '[]');
end
$$;

comment on function gateledger_private.rest_list is
  'Reads a list like (a,"b,c") as an array of the last field''s type.';
