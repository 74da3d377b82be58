create or replace function gateledger.revoke_key(name text)
returns void
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_id bigint := gateledger_private.live_key_id(name);
begin
  update gateledger_private.api_keys set revoked_at = now() where id = v_id;
end
$$;

comment on function gateledger.revoke_key is
  'Ends a key for good. What it recorded stays.

  name: The key to revoke.
  returns: Nothing.';
