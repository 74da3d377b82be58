create or replace function gateledger.create_key(name text, scopes text[])
returns text
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_name text := gateledger_private.checked_text('name', name, 200, required => true);
  v_scopes text[] := array(select distinct lower(btrim(scope)) from unnest(scopes) scope order by 1);
  v_key text := 'glk_' || gateledger_private.random_hex(32);
begin
  insert into gateledger_private.api_keys (name, scopes, digest)
  values (v_name, v_scopes, gateledger_private.secret_digest(v_key));
  return v_key;
exception
  when unique_violation then
    perform gateledger_private.fail('already_exists',
      format('A key named %s exists.', gateledger_private.quoted(v_name)),
      'Choose another name, or rotate that key.');
    return null;
  when check_violation then
    perform gateledger_private.fail('invalid_argument',
      format('%s is not a list of scopes.', gateledger_private.quoted(array_to_string(scopes, ','))),
      'Give one or more of read, record, request and audit.');
    return null;
end
$$;

comment on function gateledger.create_key is
  'Makes an API key and returns it. Only its hash is stored, so it cannot be shown again.

  name: What the ledger will show as recorded_by.
  scopes: Any of read, record, request and audit. Record and audit include read.
  returns: The key, which starts with glk_.';
