create or replace function gateledger_private.current_requester()
returns gateledger_private.principal
language plpgsql volatile
as $$
declare
  v_caller gateledger_private.principal := gateledger_private.requester();
begin
  if current_setting('transaction_isolation') in ('repeatable read', 'serializable') then
    -- Locking a row that has changed since the snapshot is a serialization failure, which such callers retry.
    -- The lock is given back at once, or a long transaction could hold up the admin.
    begin
      perform from gateledger_private.control_changes for share;
      raise raise_exception;
    exception when raise_exception then
      null;
    end;
  end if;
  return v_caller;
end
$$;

comment on function gateledger_private.current_requester is
  'Who is asking for a permission, provided that their transaction sees the policy, keys and tokens as they are now.';
