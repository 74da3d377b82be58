create or replace function gateledger_private.outcome_json(report gateledger_private.outcomes)
returns jsonb
language sql stable parallel safe
return jsonb_build_object(
  'id', report.id,
  'outcome', report.outcome,
  'occurred_at', gateledger_private.utc(coalesce(report.occurred_at, report.recorded_at)),
  'evidence_url', report.evidence_url,
  'recorded_by', report.recorded_by,
  'recorded_via', report.recorded_via,
  'recorded_at', gateledger_private.utc(report.recorded_at),
  'provenance', 'reported by a program, unverified'
);

comment on function gateledger_private.outcome_json is 'An outcome as every output shows it, with whose word it is.';
