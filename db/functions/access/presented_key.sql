create or replace function gateledger_private.presented_key()
returns gateledger_private.api_keys
language plpgsql stable
as $$
declare
  v_credential text := current_setting('gateledger.credential', true);
  v_key gateledger_private.api_keys;
begin
  select * into v_key from gateledger_private.live_key(v_credential);
  if not found then
    perform gateledger_private.fail('unauthenticated',
      case v_credential when 'missing' then 'No API key was given.' else 'The API key is wrong or revoked.' end,
      'Send a key in X-API-Key or as a Bearer token. "gateledger key create" makes one.');
  end if;
  return v_key;
end
$$;

comment on function gateledger_private.presented_key is 'The live key that this transaction presented.';
