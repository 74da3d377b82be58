create or replace function gateledger_private.rejoined_decision(
  thread gateledger_private.review_threads, asked gateledger_private.approval_requests, status text, by_policy text
)
returns jsonb
language plpgsql volatile
as $$
declare
  v_decision jsonb;
begin
  -- A retry under an idempotency key repeats its own request.
  if exists (
    select from gateledger_private.approval_requests r
    where r.principal = asked.principal and r.idempotency_key = asked.idempotency_key
  ) then
    return null;
  end if;

  -- An approved call is already in its budgets, so a rejection may be for adding to itself. It is judged again below.
  if by_policy = 'allow' or (by_policy = 'reject' and thread.approval is distinct from 'unspent') then
    return null;
  elsif status = 'allow' and thread.state = 'pending_review' then
    -- A standing approval has answered.
    return null;
  end if;

  select gateledger_private.decision_of(r, true_payload => asked.payload) into v_decision
  from gateledger_private.approval_requests r where r.id = thread.request_id;
  -- The approval was voided or does not satisfy the policy in force, or the time ran out just now.
  if v_decision ->> 'next_action' = 'stop' then
    return null;
  end if;

  if thread.state in ('rejected', 'changes_requested') then
    perform gateledger_private.mark_heard(thread);
    return v_decision || '{"next_action": "replan"}';
  end if;
  return v_decision;
end
$$;

comment on function gateledger_private.rejoined_decision is
  'What a repeated call hears from its locked thread, or null when it is a new request after all.';
