create or replace function gateledger_private.current_requester()
returns gateledger_private.principal
language plpgsql volatile
as $$
declare
  v_caller gateledger_private.principal := gateledger_private.requester();
begin
  if current_setting('transaction_isolation') in ('repeatable read', 'serializable') then
    perform gateledger_private.require_fresh_snapshot();
  end if;
  return v_caller;
end
$$;

comment on function gateledger_private.current_requester is
  'Who is asking for a permission, provided that their transaction sees the policy, keys and tokens as they are now.';
