create or replace function gateledger_private.decision_json(id bigint, include_payload boolean)
returns jsonb
language plpgsql stable
as $$
begin
  return (
    select jsonb_build_object(
      'id', d.id,
      'gate', d.gate,
      'surface', d.surface,
      'artifact_url', d.artifact_url,
      'producing_session_url', d.producing_session_url,
      'decided_at', d.decided_at,
      'decision', d.decision,
      'title', d.title,
      'writing_session_id', d.writing_session_id,
      'recorded_by', d.recorded_by,
      'recorded_via', d.recorded_via,
      'recorded_at', gateledger_private.utc(d.recorded_at),
      'corrects_id', d.corrects_id,
      'corrected_by', d.corrected_by,
      'human_feedback', array(
        select gateledger_private.note_json(f) from gateledger_private.gate_decision_feedbacks f
        where f.gate_decision_id = d.id order by f.id
      )
    ) || case when include_payload then jsonb_build_object('payload', d.payload) else '{}' end
    from gateledger.decisions d
    where d.id = decision_json.id
  );
end
$$;

comment on function gateledger_private.decision_json is 'A decision as SQL, REST, MCP and the pages all show it, or null.';
