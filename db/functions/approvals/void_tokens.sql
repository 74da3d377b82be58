create or replace function gateledger.void_tokens()
returns void
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
begin
  update gateledger_private.token_secret set secret = default;
  perform gateledger_private.mark_voided();
end
$$;

comment on function gateledger.void_tokens is
  'Voids every approval that is not yet spent. Restoring a dump does that by itself, and so does a failover without
  synchronous replication. Call this after restoring a disk snapshot or a base backup.

  returns: Nothing.';
