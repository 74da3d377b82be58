create or replace function gateledger_private.rest_logic(parse gateledger_private.rest_parse, depth integer)
returns gateledger_private.rest_parse
language plpgsql stable
as $$
declare
  v_parse gateledger_private.rest_parse := parse;
  v_opening text := substring(parse.unread from '^ *(?:not[.])?(?:and|or) *[(]');
  v_conditions text[] := array[]::text[];
begin
  if v_opening is null then
    v_parse := gateledger_private.rest_field(parse);
    if not starts_with(v_parse.unread, '.') then
      perform gateledger_private.rest_expected('a condition like id.eq.5', parse.unread);
    end if;
    v_parse.unread := substr(v_parse.unread, 2);
    return gateledger_private.rest_comparison(v_parse, in_logic => true);
  elsif depth > 8 then
    perform gateledger_private.rest_expected('at most 8 levels of "or" and "and"', parse.unread);
  end if;

  v_parse.unread := substr(parse.unread, length(v_opening) + 1);
  loop
    v_parse := gateledger_private.rest_logic(v_parse, depth + 1);
    v_conditions := v_conditions || v_parse.sql;
    v_parse.unread := ltrim(v_parse.unread);
    exit when not starts_with(v_parse.unread, ',');
    v_parse.unread := substr(v_parse.unread, 2);
  end loop;

  if not starts_with(v_parse.unread, ')') then
    perform gateledger_private.rest_expected('"," or ")"', v_parse.unread);
  end if;
  v_parse.unread := substr(v_parse.unread, 2);
  v_parse.sql := format('%s(%s)', case when v_opening like '%not.%' then 'not ' end,
    array_to_string(v_conditions, case when v_opening like '%and%' then ' and ' else ' or ' end));
  return v_parse;
end
$$;

comment on function gateledger_private.rest_logic is
  'Reads a condition like id.eq.5, or a group of them like not.or(id.eq.5,and(id.gt.7,id.lt.9)).';
