create or replace function gateledger_private.require_fresh_snapshot()
returns void
language plpgsql volatile
as $$
begin
  -- Locking a row that has changed since the snapshot is a serialization failure, which such callers retry.
  -- The lock is given back at once, or a long transaction could hold up the admin.
  perform from gateledger_private.control_changes for share;
  raise raise_exception;
exception when raise_exception then
  null;
end
$$;

comment on function gateledger_private.require_fresh_snapshot is
  'Above read committed, fails a transaction that does not see the policy, keys, reviewers and tokens as they are now.';
