create or replace function gateledger_private.rest_comparison(field gateledger_private.rest_parse, in_logic boolean)
returns gateledger_private.rest_parse
language plpgsql stable
as $$
declare
  v_parse gateledger_private.rest_parse := field;
  v_not text := case when starts_with(field.unread, 'not.') then 'not ' else '' end;
  v_source text := substr(field.unread, length(v_not) + 1);
  v_word text := split_part(v_source, '.', 1);
  v_operator text := case v_word
    when 'eq' then '=' when 'neq' then '<>' when 'gt' then '>' when 'gte' then '>=' when 'lt' then '<'
    when 'lte' then '<=' when 'like' then 'like' when 'ilike' then 'ilike' when 'cs' then '@>' when 'is' then 'is'
    when 'in' then '= any'
  end;
  v_value text;
begin
  if v_operator is null or v_word = v_source then
    perform gateledger_private.rest_expected(
      'one of eq, neq, gt, gte, lt, lte, like, ilike, in, is and cs, then a dot', v_source);
  end if;
  v_parse.unread := substr(v_source, length(v_word) + 2);

  -- Postgres cancels a query only between rows, so what one row can cost is limited here.
  v_parse.comparisons := field.comparisons + 1;
  if v_parse.comparisons > 100 then
    perform gateledger_private.rest_expected('at most 100 conditions', field.unread);
  end if;

  if v_word = 'in' then
    v_parse := gateledger_private.rest_list(v_parse);
    v_parse.sql := format('%s%s = any (%s)', v_not, field.sql, v_parse.sql);
    return v_parse;
  elsif in_logic then
    v_parse := gateledger_private.rest_word(v_parse, '^(?:[{][^{}]*[}](?=[,)])|[^,)]*)');
    v_value := v_parse.name;
  else
    v_value := v_parse.unread;
    v_parse.unread := '';
  end if;

  -- These can cost the value's length times the column's.
  if v_word in ('like', 'ilike', 'cs') then
    v_parse.pattern_length := field.pattern_length + length(v_value);
    if v_parse.pattern_length > 500 then
      perform gateledger_private.rest_expected('at most 500 characters in all after like, ilike and cs', v_value);
    end if;
  end if;

  if v_word = 'is' then
    v_parse.sql := case lower(v_value)
      when 'null' then 'null' when 'not_null' then 'not null' when 'true' then 'true' when 'false' then 'false'
      when 'unknown' then 'unknown'
    end;
    if v_parse.sql is null then
      perform gateledger_private.rest_expected('null, not_null, true, false or unknown after "is"', v_value);
    end if;
  elsif v_word in ('like', 'ilike') then
    v_parse := gateledger_private.rest_bind(v_parse, replace(v_value, '*', '%'), 'text');
  else
    v_parse := gateledger_private.rest_bind(v_parse, v_value, field.type);
  end if;
  v_parse.sql := format('%s%s %s %s', v_not, field.sql, v_operator, v_parse.sql);
  return v_parse;
end
$$;

comment on function gateledger_private.rest_comparison is
  'Reads what a field is compared with, like not.eq.5. Inside "or" and "and" a value ends at "," or ")", unless it is
  in quotes or braces.';
