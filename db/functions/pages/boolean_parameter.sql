create or replace function gateledger_private.boolean_parameter(query jsonb, name text)
returns boolean
language plpgsql stable
as $$
declare
  v_text text := gateledger_private.text_parameter(query, name);
  v_value boolean := gateledger_private.parse_boolean(coalesce(v_text, 'false'));
begin
  if v_value is null then
    perform gateledger_private.fail('invalid_filter', format('%s is %s.', name, gateledger_private.quoted(v_text)),
      'Give true or false.');
  end if;
  return v_value;
end
$$;

comment on function gateledger_private.boolean_parameter is 'A yes or no out of a URL''s query. Blank gives false.';
