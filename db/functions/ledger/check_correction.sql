create or replace function gateledger_private.check_correction(draft gateledger_private.gate_decisions)
returns void
language plpgsql stable
as $$
declare
  v_earlier gateledger_private.gate_decisions := gateledger_private.cited_decision('corrects_id', draft.corrects_id);
  v_key text := (gateledger_private.resolve_gate(v_earlier.gate)).artifact_key;
  -- With no URL, the artifact is whatever the entry has under the gate's key, such as "#12".
  v_artifact text :=
    gateledger_private.without_credentials(coalesce(v_earlier.artifact_url, v_earlier.payload ->> v_key));
  v_claimed text := coalesce(draft.artifact_url, draft.payload ->> v_key);
  -- Rows of schema version 1 lack a URL's closing bracket, which their entries have.
  v_same_artifact boolean := v_artifact is not distinct from v_claimed
    or coalesce(gateledger_private.first_url(v_earlier.payload ->> v_key) = v_claimed, false);
begin
  if v_earlier.gate <> draft.gate or not v_same_artifact then
    perform gateledger_private.fail('invalid_correction',
      format('corrects_id is %s, a %s decision on the artifact %s, and this is a %s decision on %s.', draft.corrects_id,
        v_earlier.gate, gateledger_private.quoted(v_artifact), draft.gate, gateledger_private.quoted(v_claimed)),
      'A correction has the gate and artifact of the decision that it corrects. '
      'If those were wrong, withdraw it with retracts_id, and record the rating again.');
  end if;
end
$$;

comment on function gateledger_private.check_correction is
  'Refuses a correction that cites another artifact''s decision.';
