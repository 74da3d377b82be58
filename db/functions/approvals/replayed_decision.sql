create or replace function gateledger_private.replayed_decision(asked gateledger_private.approval_requests)
returns jsonb
language plpgsql volatile
as $$
declare
  v_decision jsonb := gateledger_private.settled_decision(gateledger_private.replayed_request(asked), asked.payload);
begin
  -- "allow" has no token that could be refused, so the status itself must stop the caller.
  if v_decision @> '{"status": "allow", "next_action": "stop"}' then
    return v_decision || '{"status": "reject", "next_action": "replan"}';
  end if;
  return v_decision;
end
$$;

comment on function gateledger_private.replayed_decision is 'What a repeat under an idempotency key is told.';
