create or replace function gateledger_private.rest_select(parse gateledger_private.rest_parse)
returns gateledger_private.rest_parse
language plpgsql stable
as $$
declare
  v_parse gateledger_private.rest_parse := parse;
  v_alias gateledger_private.rest_parse;
  v_members text[] := array[]::text[];
  v_columns text[] := array[]::text[];
  v_column text;
  v_field text;
begin
  loop
    if starts_with(ltrim(v_parse.unread), '*') then
      v_parse.unread := ltrim(substr(ltrim(v_parse.unread), 2));
      foreach v_column in array gateledger_private.rest_columns(parse.view) loop
        v_members := v_members || format('%L, v.%I', v_column, v_column);
      end loop;
    else
      v_alias := gateledger_private.rest_name(v_parse);
      if v_alias.unread ~ '^:(?!:)' then
        v_parse.unread := substr(v_alias.unread, 2);
        v_column := (gateledger_private.rest_name(v_parse)).name;
        v_parse := gateledger_private.rest_field(v_parse);
        v_parse.name := v_alias.name;
      else
        v_column := v_alias.name;
        v_parse := gateledger_private.rest_field(v_parse);
      end if;
      v_field := v_parse.sql;
      v_parse := gateledger_private.rest_bind(v_parse, v_parse.name, 'text');
      v_members := v_members || format('%s, %s', v_parse.sql, v_field);
      v_columns := v_columns || v_column;
    end if;

    -- A column can hold a megabyte, and a row is built whole before its size is known.
    if cardinality(v_members) > 50 or cardinality(array_positions(v_columns, v_column)) > 16 then
      perform gateledger_private.rest_expected('at most 50 fields, and 16 from one column', parse.unread);
    end if;
    exit when not starts_with(v_parse.unread, ',');
    v_parse.unread := substr(v_parse.unread, 2);
  end loop;

  v_parse.sql := format('json_build_object(%s)', array_to_string(v_members, ', '));
  return v_parse;
end
$$;

comment on function gateledger_private.rest_select is
  'Reads a selection like id,why:payload->>reason, as the expression that makes a row''s JSON.';
