create or replace function gateledger.record_outcome(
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
#variable_conflict use_variable
declare
  v_caller gateledger_private.principal := gateledger_private.caller('record');
  v_draft gateledger_private.outcomes;
  v_stored gateledger_private.outcomes;
  v_replayed boolean;
  v_given text := concat_ws(' ', artifact_url, outcome, evidence_url);
  v_outcome jsonb;
begin
  v_draft.gate := (gateledger_private.writable_gate(gate)).name;
  v_draft.artifact_url := gateledger_private.checked_web_address('artifact_url', artifact_url, required => true);
  v_draft.outcome := gateledger_private.checked_prose('outcome', outcome, 100, required => true);
  v_draft.occurred_at := gateledger_private.checked_moment('occurred_at', occurred_at);
  v_draft.evidence_url := gateledger_private.checked_web_address('evidence_url', evidence_url, required => false);
  v_draft.idempotency_key := gateledger_private.checked_text('idempotency_key', idempotency_key, 255);
  perform gateledger_private.refuse_credential('idempotency_key', idempotency_key);
  v_draft.principal := v_caller.id;

  -- A concurrent retry waits here for the first attempt to commit, and then finds its row.
  insert into gateledger_private.outcomes as o (
    gate, artifact_url, outcome, occurred_at, evidence_url, principal, recorded_by, recorded_via, idempotency_key
  ) values (
    v_draft.gate, v_draft.artifact_url, v_draft.outcome, v_draft.occurred_at, v_draft.evidence_url, v_caller.id,
    v_caller.name, v_caller.via, v_draft.idempotency_key
  )
  on conflict do nothing
  returning o.* into v_stored;

  v_replayed := not found;
  if v_replayed then
    v_stored := gateledger_private.replayed_outcome(v_draft);
  else
    perform gateledger_private.check_outcome_count(v_stored);
  end if;

  v_outcome := gateledger_private.outcome_json(v_stored.id);
  return jsonb_build_object(
    'outcome', v_outcome,
    'warnings', array_remove(array[
      gateledger_private.uncounted_warning(v_outcome),
      gateledger_private.new_outcome_warning(v_stored),
      case when gateledger_private.without_credentials(v_given) <> v_given then
        'The report holds a credential, which is replaced by [redacted]. Revoke it if others may have seen it.'
      end
    ], null),
    'replayed', v_replayed
  );
end
$$;

comment on function gateledger.record_outcome is
  'Appends what happened to a rated artifact later, such as a revert. It is a program''s report, never a note or a
  verdict. Calibration counts it against the artifact''s latest rating from before it occurred.

  gate: The gate that rated the artifact, such as pr_merge.
  artifact_url: The artifact, spelt as in its rating.
  outcome: What happened, such as reverted or incident, in at most 100 characters.
  occurred_at: When, as 2026-09-02 or 2026-09-02T14:30:00Z. Blank means now.
  evidence_url: Where a person can check it, such as the revert or the incident report.
  idempotency_key: Makes a retry safe: the same content returns the first row, and other content is a conflict.
  returns: outcome, as it was stored; warnings; and replayed.';
