-- Version 1 of a leaf. Any change to a branch breaks every seal and checkpoint made with it:
-- a new column needs a new version, for new rows only.
create or replace view gateledger_private.sealable_rows (kind, row_id, fields) as
-- writing_session_id is left out, because deleting a session clears it.
select 'decision'::text, id, pg_catalog.jsonb_build_object(
  'gate', gate, 'surface', surface, 'artifact_url', artifact_url, 'producing_session_url', producing_session_url,
  'decided_at', decided_at, 'decision', decision, 'title', title, 'principal', principal,
  'recorded_by', recorded_by, 'recorded_via', recorded_via, 'recorded_at', gateledger_private.leaf_time(recorded_at),
  'corrects_id', corrects_id, 'idempotency_key', idempotency_key, 'source_key', source_key, 'payload', payload
) from gateledger_private.gate_decisions
union all
select 'note', id, pg_catalog.jsonb_build_object(
  'gate_decision_id', gate_decision_id, 'verdict', verdict, 'note', note, 'received_at', received_at,
  'author', author, 'channel', channel, 'recorded_at', gateledger_private.leaf_time(recorded_at)
) from gateledger_private.gate_decision_feedbacks;

comment on view gateledger_private.sealable_rows is 'Every row that belongs in the sealed log, with the columns that its seal covers.';
