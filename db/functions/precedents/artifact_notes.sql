create or replace function gateledger_private.artifact_notes(rating jsonb)
returns jsonb
language plpgsql stable
-- The plan is kept, and must still suit when the ledger has grown from nothing.
set enable_seqscan = off
set jit = off
as $$
declare
  v_id bigint := (rating ->> 'id')::bigint;
  v_ratings bigint[] := array(
    select d.id from gateledger_private.decisions_on(rating ->> 'artifact_url') d where d.gate = rating ->> 'gate'
    union
    select gateledger_private.versions_of(v_id)
  );
begin
  return to_jsonb(array(
    select gateledger_private.note_json(f) || case when d.id = v_id then '{}' else jsonb_build_object(
      'gate_decision', jsonb_build_object('id', d.id, 'decided_at', d.decided_at, 'decision', d.decision)
    ) end
    from gateledger_private.gate_decision_feedbacks f join gateledger.decisions d on d.id = f.gate_decision_id
    where f.gate_decision_id = any (v_ratings) and not d.retracted and d.retracts_id is null
    order by f.id
  ));
end
$$;

comment on function gateledger_private.artifact_notes is
  'People''s notes on a rating and on its gate''s other ratings of that artifact. A note on another one names it, since
  "should have held" means nothing beside the wrong verdict.';
