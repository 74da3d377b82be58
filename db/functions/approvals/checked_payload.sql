create or replace function gateledger_private.checked_payload(name text, payload jsonb)
returns jsonb
language plpgsql stable
as $$
begin
  if jsonb_typeof(payload) <> 'object' then
    perform gateledger_private.fail('invalid_argument', format('%s is a JSON %s.', name, jsonb_typeof(payload)),
      'Send an object.');
  end if;
  return gateledger_private.checked_json(name, coalesce(payload, '{}'), 64, 512 * 1024);
end
$$;

comment on function gateledger_private.checked_payload is 'A payload within an entry''s limits. An absent one is {}.';
