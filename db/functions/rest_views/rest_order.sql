create or replace function gateledger_private.rest_order(parse gateledger_private.rest_parse)
returns gateledger_private.rest_parse
language plpgsql stable
as $$
declare
  v_parse gateledger_private.rest_parse := parse;
  v_terms text[] := array[]::text[];
  v_words text;
begin
  loop
    v_parse := gateledger_private.rest_field(v_parse);
    v_words := substring(v_parse.unread from '^(?:[.](?:asc|desc))?(?:[.]nulls(?:first|last))?');
    v_terms := v_terms || concat(v_parse.sql,
      case when v_words like '.desc%' then ' desc' end,
      case when v_words like '%first' then ' nulls first' when v_words like '%last' then ' nulls last' end);
    v_parse.unread := ltrim(substr(v_parse.unread, length(v_words) + 1));
    exit when not starts_with(v_parse.unread, ',');
    v_parse.unread := substr(v_parse.unread, 2);
    if cardinality(v_terms) = 8 then
      perform gateledger_private.rest_expected('an order of at most 8 fields', parse.unread);
    end if;
  end loop;

  v_parse.sql := 'order by ' || array_to_string(v_terms, ', ');
  return v_parse;
end
$$;

comment on function gateledger_private.rest_order is 'Reads an order like decided_at.desc.nullslast,id.';
