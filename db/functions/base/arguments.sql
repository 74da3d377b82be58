-- Turning a parameter that came as text or JSON into a value of its type.

create or replace function gateledger_private.parse_boolean(value text)
returns boolean
language sql immutable parallel safe
return case
  when lower(btrim(value)) in ('true', 't', '1', 'yes', 'on') then true
  when lower(btrim(value)) in ('false', 'f', '0', 'no', 'off') then false
end;

comment on function gateledger_private.parse_boolean is 'A yes or no as URLs and forms spell it, else null.';

create or replace function gateledger_private.parse_scalar(value text, type text)
returns jsonb
language plpgsql stable strict
as $$
declare
  v_value jsonb;
begin
  if octet_length(value) > 1000 then
    return null;
  elsif type in ('integer', 'bigint') then
    return case
      when value ~ '^-?[0-9]{1,18}([.]0+)?$' and (type = 'bigint' or value !~ '^-?[0-9]{10}')
      then to_jsonb(value::numeric::bigint)
    end;
  elsif type = 'boolean' then
    return to_jsonb(gateledger_private.parse_boolean(value));
  elsif type = 'date' then
    return to_jsonb(gateledger_private.parse_date(value));
  end if;

  -- A cast alone would accept "NaN" and "yesterday", and read a time without a zone in the session's.
  if type in ('numeric', 'real', 'double precision')
    and value !~ '^[-+]?([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][-+]?[0-9]{1,2})?$'
  then
    return null;
  elsif type = 'timestamp with time zone'
    and value !~* '^[0-9]{4}-[0-9]{2}-[0-9]{2}[t ][0-9]{2}:[0-9:.]+ ?(z|[-+][0-9]{2}(:?[0-9]{2})?)$'
  then
    return null;
  end if;

  begin
    execute format('select to_jsonb($1::%s)', type::regtype) into v_value using value;
  exception when data_exception or check_violation then
    return null;
  end;
  return v_value;
end
$$;

comment on function gateledger_private.parse_scalar is
  'Text as the JSON of a value of that type, or null when it is not one or has more than one reading.';

create or replace function gateledger_private.coerce_list(name text, value jsonb, item_type text)
returns jsonb
language plpgsql stable
as $$
declare
  v_list jsonb := case
    when jsonb_typeof(value) <> 'string' then value
    when value #>> '{}' ~ '^[[:space:]]*[[]' then gateledger_private.parse_json(name, value #>> '{}')
    else to_jsonb(array(select btrim(item) from string_to_table(value #>> '{}', ',') item limit 1001))
  end;
begin
  if jsonb_typeof(v_list) <> 'array' then
    perform gateledger_private.fail('invalid_argument', format('%s is a JSON %s.', name, jsonb_typeof(v_list)),
      'Give a list. In a URL, put commas between its items.');
  elsif jsonb_array_length(v_list) > 1000 then
    perform gateledger_private.fail('invalid_argument', format('%s has more than 1,000 items.', name), 'Give fewer.');
  end if;

  v_list := to_jsonb(array(
    select gateledger_private.coerce_argument(format('Item %s of %s', n, name), item, item_type)
    from jsonb_array_elements(v_list) with ordinality items (item, n)
  ));
  if v_list @> '[null]' then
    perform gateledger_private.fail('invalid_argument', format('%s has an empty item.', name), 'Leave it out.');
  end if;
  return v_list;
end
$$;

comment on function gateledger_private.coerce_list is
  'A JSON array, or text with commas, as a list whose items are each of one type.';

create or replace function gateledger_private.coerce_argument(name text, value jsonb, type text)
returns jsonb
language plpgsql stable
as $$
declare
  v_kind text := jsonb_typeof(value);
  v_text text := case when v_kind not in ('object', 'array') then value #>> '{}' end;
  v_value jsonb;
begin
  if v_kind is null or v_kind = 'null' then
    return null;
  elsif type in ('jsonb', 'json') then
    -- Models often send an object as a string that holds it.
    return case
      when v_kind = 'string' and v_text ~ '^[[:space:]]*[{]' then gateledger_private.parse_json(name, v_text)
      else value
    end;
  elsif type = 'text' then
    v_value := case when v_kind in ('string', 'number') then value end;
  elsif btrim(v_text) = '' then
    return null;
  elsif type like '%[]' then
    return gateledger_private.coerce_list(name, value, left(type, -2));
  else
    v_value := gateledger_private.parse_scalar(btrim(v_text), type);
  end if;

  if v_value is null then
    perform gateledger_private.fail('invalid_argument',
      format('%s is %s.', name, case v_kind
        when 'string' then gateledger_private.quoted(v_text)
        else coalesce(gateledger_private.clip(v_text, 120), 'a JSON ' || v_kind)
      end),
      format('Give %s.', case type
        when 'text' then 'a string'
        when 'boolean' then 'true or false'
        when 'bigint' then 'a whole number of at most 18 digits'
        when 'integer' then 'a whole number of at most 9 digits'
        when 'numeric' then 'a number, such as 12.50'
        when 'date' then 'a date, such as 2026-09-02'
        when 'timestamp with time zone' then 'a time with its zone, such as 2026-09-02T14:30:00Z'
        else 'a valid ' || type
      end));
  end if;
  return v_value;
end
$$;

comment on function gateledger_private.coerce_argument is
  'A JSON or URL value as the argument''s type needs it, or null when it is absent.';

create or replace function gateledger_private.pagination(asked_size bigint, skip bigint, total bigint)
returns jsonb
language plpgsql immutable
as $$
declare
  v_size integer := least(asked_size, 100);
  v_pages bigint := (total + v_size - 1) / v_size;
begin
  return jsonb_build_object(
    'pagination',
    jsonb_build_object('page', skip / v_size + 1, 'per_page', v_size, 'total_count', total, 'total_pages', v_pages),
    'warnings', array_remove(array[
      case when asked_size > v_size then 'A page holds at most 100 rows, so 100 was used.' end,
      case when skip > 0 and skip >= total then format(
        'This page is past the end: there are %s in all, and the last page is %s (offset %s).',
        total, greatest(v_pages, 1), greatest(v_pages - 1, 0) * v_size
      ) end
    ], null)
  );
end
$$;

comment on function gateledger_private.pagination is 'The pagination and warnings members of a list.';
