create or replace view gateledger_private.ledger_leaves (kind, row_id, fields_1, fields_2, fields_3) as
-- writing_session_id is left out, because deleting a session clears it.
select 'decision'::text, id, jsonb_build_object(
  'gate', gate, 'surface', surface, 'artifact_url', artifact_url, 'producing_session_url', producing_session_url,
  'decided_at', decided_at, 'decision', decision, 'title', title, 'principal', principal, 'recorded_by', recorded_by,
  'recorded_via', recorded_via, 'recorded_at', gateledger_app.leaf_time(recorded_at), 'corrects_id', corrects_id,
  'idempotency_key', idempotency_key, 'source_key', source_key, 'payload', payload
), jsonb_build_object('is_retraction', is_retraction), null::jsonb
from gateledger_private.gate_decisions
union all
select 'note'::text, id, jsonb_build_object(
  'gate_decision_id', gate_decision_id, 'verdict', verdict, 'note', note, 'received_at', received_at,
  'author', author, 'channel', channel, 'recorded_at', gateledger_app.leaf_time(recorded_at)
), null::jsonb, null::jsonb
from gateledger_private.gate_decision_feedbacks;

comment on view gateledger_private.ledger_leaves is
  'What is sealed of decisions and notes. See sealable_rows.';
