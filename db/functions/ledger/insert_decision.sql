create or replace function gateledger_private.insert_decision(draft gateledger_private.gate_decisions)
returns bigint
language plpgsql volatile
as $$
declare
  v_id bigint;
begin
  insert into gateledger_private.gate_decisions (
    gate, surface, artifact_url, producing_session_url, decided_at, decision, title, writing_session_id,
    principal, recorded_by, recorded_via, corrects_id, idempotency_key, source_key, payload, is_retraction
  ) values (
    draft.gate, draft.surface, draft.artifact_url, draft.producing_session_url, draft.decided_at, draft.decision,
    draft.title, draft.writing_session_id, draft.principal, draft.recorded_by, draft.recorded_via,
    draft.corrects_id, draft.idempotency_key, draft.source_key, draft.payload, draft.is_retraction
  )
  on conflict do nothing
  returning id into v_id;
  return v_id;
end
$$;

comment on function gateledger_private.insert_decision is
  'Stores a draft and returns its id, or null when its idempotency key or source key is taken.';
