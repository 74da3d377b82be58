create or replace function gateledger_private.draft_retraction(
  draft gateledger_private.gate_decisions, retracts_id bigint
)
returns gateledger_private.gate_decisions
language plpgsql stable
as $$
declare
  v_earlier gateledger_private.gate_decisions := gateledger_private.cited_decision('retracts_id', retracts_id);
  v_draft gateledger_private.gate_decisions := draft;
begin
  if draft.corrects_id is not null then
    perform gateledger_private.fail('invalid_correction', 'Both corrects_id and retracts_id are given.',
      'Give corrects_id to replace a rating, or retracts_id to withdraw it.');
  elsif (v_earlier.gate, v_earlier.surface) <> (draft.gate, draft.surface) then
    perform gateledger_private.fail('invalid_correction',
      format('retracts_id is %s, a %s decision on the surface %s, and this is a %s decision on %s.', retracts_id,
        v_earlier.gate, gateledger_private.quoted(v_earlier.surface), draft.gate,
        gateledger_private.quoted(draft.surface)),
      'A retraction has the gate and surface of the decision that it retracts.');
  end if;

  -- It is filed beside what it retracts, and rates nothing.
  v_draft.corrects_id := retracts_id;
  v_draft.is_retraction := true;
  v_draft.artifact_url := v_earlier.artifact_url;
  v_draft.decided_at := v_earlier.decided_at;
  v_draft.title := v_earlier.title;
  v_draft.decision := null;
  return v_draft;
end
$$;

comment on function gateledger_private.draft_retraction is
  'A draft as the row that withdraws an earlier decision: a correction that puts no rating in its place.';
