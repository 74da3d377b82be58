-- A PostgREST query's filters, columns, order and window, as SQL.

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

create or replace function gateledger_private.rest_filter(parse gateledger_private.rest_parse, name text, value text)
returns gateledger_private.rest_parse
language plpgsql stable
as $$
declare
  v_parse gateledger_private.rest_parse := parse;
begin
  if name in ('or', 'and', 'not.or', 'not.and') then
    if not starts_with(ltrim(value), '(') then
      perform gateledger_private.rest_expected(format('conditions in brackets after %s', name), value);
    end if;
    v_parse.unread := name || value;
    return gateledger_private.rest_logic(v_parse, depth => 1);
  end if;

  v_parse.unread := name;
  v_parse := gateledger_private.rest_field(v_parse);
  if v_parse.unread <> '' then
    perform gateledger_private.rest_expected('a column', name);
  end if;
  v_parse.unread := value;
  return gateledger_private.rest_comparison(v_parse, in_logic => false);
end
$$;

comment on function gateledger_private.rest_filter is 'Reads a parameter like id=gt.5 or or=(id.eq.5,id.eq.7).';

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

create or replace function gateledger_private.rest_window(
  "limit" text, "offset" text, range text, out first_row bigint, out most_rows bigint
)
language plpgsql stable
as $$
declare
  -- The number of the row after the last that was asked for, or null for no end.
  v_end bigint;
begin
  if "limit" !~ '^[0-9]{1,18}$' then
    perform gateledger_private.rest_expected('a whole number as limit', "limit");
  elsif "offset" !~ '^[0-9]{1,18}$' then
    perform gateledger_private.rest_expected('a whole number as offset', "offset");
  elsif range !~ '^[0-9]{1,18}-[0-9]{0,18}$' then
    perform gateledger_private.rest_expected('a Range like 0-24', range);
  end if;

  first_row := coalesce("offset"::bigint, 0);
  v_end := first_row + "limit"::bigint;
  if v_end = first_row and first_row > 0 then
    raise sqlstate 'PG103' using
      message = format('A limit of 0 at the offset %s holds no row.', first_row),
      hint = 'To get only a count, leave the offset out.';
  elsif range is not null and v_end is distinct from 0 then
    first_row := greatest(first_row, split_part(range, '-', 1)::bigint);
    v_end := least(v_end, nullif(split_part(range, '-', 2), '')::bigint + 1);
    if v_end <= first_row then
      raise sqlstate 'PG103' using
        message = format('The Range %s holds no row.', range),
        hint = 'It must end at or after its start, and overlap any limit and offset.';
    end if;
  end if;
  most_rows := greatest(least(v_end - first_row, 1000), 0);
end
$$;

comment on function gateledger_private.rest_window is
  'The rows that both limit with offset and a Range header ask for, and never more than 1000.';
