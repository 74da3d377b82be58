create or replace function gateledger_private.insert_request(draft gateledger_private.approval_requests, charges jsonb)
returns bigint
language plpgsql volatile
as $$
declare
  v_id bigint;
begin
  insert into gateledger_private.approval_requests (
    principal, requested_by, task_id, thread_id, revision_id, is_revision, tool_name, subject, payload, workflow_name,
    task_label, preview, summary, risk_level, expires_in, idempotency_key, status, reason, policy_version,
    call_digest, requirements, rule_message, standing_review_id, withheld, marker, replay_digest
  ) values (
    draft.principal, draft.requested_by, draft.task_id, draft.thread_id, draft.revision_id, draft.is_revision,
    draft.tool_name, draft.subject, draft.payload, draft.workflow_name, draft.task_label, draft.preview, draft.summary,
    draft.risk_level, draft.expires_in, draft.idempotency_key, draft.status, draft.reason, draft.policy_version,
    draft.call_digest, draft.requirements, draft.rule_message, draft.standing_review_id, draft.withheld, draft.marker,
    draft.replay_digest
  )
  on conflict (principal, idempotency_key) where idempotency_key is not null do nothing
  returning id into v_id;

  if charges is not null and v_id is not null and draft.status = 'allow' then
    perform gateledger_private.charge_budgets(charges, v_id, null);
  end if;
  return v_id;
end
$$;

comment on function gateledger_private.insert_request is
  'Stores a request, charges its budgets if it is allowed, and returns its id. Null when its idempotency key is taken.';
