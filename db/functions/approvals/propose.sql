create or replace function gateledger_private.propose(
  draft gateledger_private.approval_requests, ruling gateledger_private.ruling
)
returns gateledger_private.approval_requests
language plpgsql stable
as $$
begin
  draft.policy_version := ruling.policy_version;
  draft.status := ruling.status;
  draft.reason := ruling.reason;
  draft.rule_message := ruling.message;

  if ruling.status = 'pending_review' then
    -- A person's verdict becomes a ledger row with the tool as its surface, and that must never fail an approval.
    perform gateledger_private.checked_text('tool_name in lower case',
      gateledger.normalize_surface(draft.tool_name), 200);
    draft.call_digest := gateledger_private.call_digest(draft.tool_name, draft.payload);
    draft.requirements := gateledger_private.merged_requirements(ruling.requirements, null);
    if ruling.standing_may_answer and ruling.standing_for > 0 then
      draft := gateledger_private.with_standing_approval(draft, ruling);
    end if;
  end if;

  if ruling.redact_secrets or ruling.redact <> '{}' or not ruling.keep_payload then
    return gateledger_private.redacted_request(draft, ruling);
  end if;
  return draft;
end
$$;

comment on function gateledger_private.propose is
  'The row to store for a true request: with policy''s answer or a standing approval''s, and then redacted.';
