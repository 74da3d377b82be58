create or replace function gateledger_app.tool_record_outcome(
  gate text,
  artifact_url text,
  outcome text,
  occurred_at text default null,
  evidence_url text default null,
  idempotency_key text default null
)
returns jsonb
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_receipt jsonb := gateledger.record_outcome(gate, artifact_url, outcome, occurred_at, evidence_url, idempotency_key);
begin
  return jsonb_build_object(
    'data', v_receipt,
    'text', format('%s outcome %s, %s of %s, at %s. It stands as a program''s report, and is no note or verdict.',
      case v_receipt -> 'replayed' when 'true' then 'Already recorded, so nothing was added:' else 'Recorded:' end,
      v_receipt #> '{outcome,id}', gateledger_private.quoted(v_receipt #>> '{outcome,outcome}'),
      gateledger_private.quoted(v_receipt #>> '{outcome,artifact_url}', 300),
      v_receipt #>> '{outcome,occurred_at}')
  );
end
$$;

comment on function gateledger_app.tool_record_outcome is
  'Append what happened to a rated artifact later, such as a revert. retract_outcome takes a wrong one back.

  gate: The gate that rated the artifact, such as pr_merge.
  artifact_url: The artifact, spelt as in its rating.
  outcome: What happened, such as reverted or incident, in at most 100 characters.
  occurred_at: When, as 2026-09-02 or 2026-09-02T14:30:00Z. The default is now.
  evidence_url: Where a person can check it, such as the revert or the incident report.
  idempotency_key: Any unique text. A retry with it adds no second row.';
