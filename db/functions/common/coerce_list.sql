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
