create or replace function gateledger_private.record_precedent(
  request gateledger_private.approval_requests, verdict text, reviewer text, message text
)
returns bigint
language plpgsql volatile
as $$
declare
  v_draft gateledger_private.gate_decisions := (gateledger_private.draft_decision(
    gateledger_private.resolve_gate('tool_call'),
    request.tool_name,
    jsonb_build_object(
      'thread', request.thread_id,
      'revision', request.revision_id,
      'tool', request.tool_name,
      'subject', request.subject,
      'decision', verdict,
      'decided_at', gateledger_private.utc(clock_timestamp()),
      'reviewer', reviewer,
      'message', message,
      'payload_sha256', gateledger_private.payload_sha256(request.payload)
    )
  )).draft;
begin
  v_draft.title := gateledger_private.clip(request.subject, 500);
  v_draft.principal := 'person:' || reviewer;
  v_draft.recorded_by := reviewer;
  v_draft.recorded_via := 'sql';
  return gateledger_private.insert_decision(v_draft);
end
$$;

comment on function gateledger_private.record_precedent is
  'Puts a person''s verdict in the ledger. Every reader can see that, so it gets the payload''s digest and never the payload.';
