create or replace view gateledger_private.outcome_leaves (kind, row_id, fields_1, fields_2, fields_3) as
select 'outcome'::text, id, null::jsonb, jsonb_build_object(
  'gate', gate, 'artifact_url', artifact_url, 'outcome', outcome, 'occurred_at', gateledger_app.leaf_time(occurred_at),
  'evidence_url', evidence_url, 'principal', principal, 'recorded_by', recorded_by, 'recorded_via', recorded_via,
  'recorded_at', gateledger_app.leaf_time(recorded_at), 'idempotency_key', idempotency_key
), jsonb_build_object('retracts_id', retracts_id, 'reason', reason)
from gateledger_private.outcomes;

comment on view gateledger_private.outcome_leaves is 'What is sealed of outcomes. See sealable_rows.';
