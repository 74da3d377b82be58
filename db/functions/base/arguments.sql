-- Turning a parameter that came as text or JSON into a value of its type.

create or replace function gateledger_private.parse_boolean(value text)
returns boolean
language sql immutable parallel safe
return case
  when lower(btrim(value)) in ('true', 't', '1', 'yes', 'on') then true
  when lower(btrim(value)) in ('false', 'f', '0', 'no', 'off') then false
end;

comment on function gateledger_private.parse_boolean is 'A yes or no as URLs and forms spell it, else null.';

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
  elsif type = 'jsonb' then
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
  elsif type = 'boolean' then
    v_value := to_jsonb(gateledger_private.parse_boolean(v_text));
  elsif btrim(v_text) ~ '^-?[0-9]{1,18}([.]0{1,99})?$' and (type = 'bigint' or btrim(v_text) !~ '^-?[0-9]{10}') then
    v_value := to_jsonb(v_text::numeric::bigint);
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
      end));
  end if;
  return v_value;
end
$$;

comment on function gateledger_private.coerce_argument is
  'A JSON or URL value as the argument''s type needs it, or null when it is absent.';
