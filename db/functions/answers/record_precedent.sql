create or replace function gateledger_private.record_precedent(
  request gateledger_private.approval_requests, verdict text, review gateledger_private.reviews
)
returns bigint
language plpgsql volatile
as $$
declare
  v_now timestamptz := clock_timestamp();
  v_draft gateledger_private.gate_decisions;
begin
  -- Each value was checked when it was given, so the row is written out instead of drafted from an entry.
  v_draft.payload := jsonb_build_object(
    'thread', request.thread_id,
    'revision', request.revision_id,
    'tool', request.tool_name,
    'decision', verdict,
    'decided_at', gateledger_private.utc(v_now),
    'reviewer', review.reviewer,
    'message', review.message
  ) || jsonb_strip_nulls(jsonb_build_object(
    'approvers', review.approvers, 'standing_until', gateledger_private.utc(review.standing_until)
  ));
  v_draft.gate := 'tool_call';
  v_draft.surface := gateledger.normalize_surface(request.tool_name);
  v_draft.decided_at := (v_now at time zone 'UTC')::date;
  v_draft.decision := verdict;
  v_draft.title := request.tool_name;
  v_draft.principal := 'person:' || review.reviewer;
  v_draft.recorded_by := review.reviewer;
  v_draft.recorded_via := 'sql';
  if verdict = 'withdrawn' then
    select v.decision_id into v_draft.corrects_id from gateledger_private.reviews v
    where v.request_id = request.id and v.action = 'approve';
  end if;
  return gateledger_private.insert_decision(v_draft);
end
$$;

comment on function gateledger_private.record_precedent is
  'Puts a person''s verdict in the ledger. It names the thread and the tool, and says nothing else of the call. A
  withdrawal corrects its approval.';
