create or replace function gateledger_private.token_epoch()
returns text
language plpgsql stable
as $$
begin
  -- A restored dump has other table OIDs or another cluster, and cannot know which tokens were spent after it
  -- was taken. A standby has the same of both, so tokens survive a failover.
  return (
    select left(encode(
      gateledger_private.hmac_sha256(concat_ws(':', 'epoch', c.system_identifier, s.tableoid), s.secret), 'hex'), 32)
    from gateledger_private.token_secret s, pg_control_system() c
  );
end
$$;

comment on function gateledger_private.token_epoch is
  'Changes when the database is restored from a dump, or its tokens are voided.';
