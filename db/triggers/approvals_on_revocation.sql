create or replace function gateledger_private.close_threads_on_revocation()
returns trigger
language plpgsql
set search_path = pg_catalog, pg_temp
as $$
begin
  perform gateledger_private.close_revoked_threads();
  return null;
end
$$;

comment on function gateledger_private.close_threads_on_revocation is 'Nobody is left to run what a revoked key asked.';

create or replace trigger api_keys_close_threads after update of revoked_at on gateledger_private.api_keys
for each statement execute function gateledger_private.close_threads_on_revocation();
