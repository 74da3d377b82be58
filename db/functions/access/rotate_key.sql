create or replace function gateledger.rotate_key(name text)
returns text
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_id bigint := gateledger_private.live_key_id(name);
  v_key text := 'glk_' || gateledger_private.random_hex(32);
begin
  update gateledger_private.api_keys
  set digest = gateledger_private.secret_digest(v_key), rotated_at = now()
  where id = v_id;
  return v_key;
end
$$;

comment on function gateledger.rotate_key is
  'Replaces a key''s secret and returns the new one. Its tasks, tokens and idempotency keys stay with it.

  name: The key to rotate.
  returns: The new key.';
