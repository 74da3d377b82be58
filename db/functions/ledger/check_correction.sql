create or replace function gateledger_private.check_correction(draft gateledger_private.gate_decisions)
returns void
language plpgsql stable
as $$
declare
  v_earlier record;
begin
  -- With no URL, the artifact is whatever the entry has under the gate's key, such as "#12".
  select d.gate, coalesce(d.artifact_url, d.payload ->> g.artifact_key) as artifact,
    coalesce(draft.artifact_url, draft.payload ->> g.artifact_key) as claimed
  into v_earlier
  from gateledger_private.gate_decisions d join gateledger_private.gates g on g.name = d.gate
  where d.id = draft.corrects_id;

  if not found then
    perform gateledger_private.fail('invalid_correction',
      format('corrects_id is %s, and there is no such decision.', draft.corrects_id),
      'Search for the decision to get its id.');
  elsif (v_earlier.gate, v_earlier.artifact) is distinct from (draft.gate, v_earlier.claimed) then
    perform gateledger_private.fail('invalid_correction',
      format('corrects_id is %s, a %s decision on the artifact %s, and this is a %s decision on %s.', draft.corrects_id,
        v_earlier.gate, gateledger_private.quoted(v_earlier.artifact), draft.gate,
        gateledger_private.quoted(v_earlier.claimed)),
      'A correction has the gate and artifact of the decision that it corrects.');
  end if;
end
$$;

comment on function gateledger_private.check_correction is
  'Refuses a correction that cites another artifact''s decision.';
