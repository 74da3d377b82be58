create or replace function gateledger_private.verdict_outcomes(gate text, surface text)
returns jsonb
language plpgsql stable
set jit = off
as $$
begin
  return to_jsonb(array(
    with counted as (
      select gateledger_private.fold(d.decision) as verdict, max(o.outcome collate "C") as outcome,
        count(distinct o.artifact_url collate "C") as artifacts
      from (
        select o.artifact_url, o.outcome, o.decision_id from gateledger.outcomes o
        where o.gate = verdict_outcomes.gate and not o.retracted offset 0
      ) o
      join gateledger_private.gate_decisions d on d.id = o.decision_id
      where d.surface = verdict_outcomes.surface
      group by 1, gateledger_private.fold(o.outcome)
    ), listed as (
      select c.verdict, (array_agg(
        jsonb_build_object('outcome', c.outcome, 'count', c.artifacts) order by c.artifacts desc, c.outcome
      ))[:20] as outcomes
      from counted c group by c.verdict
    ), rated as (
      select gateledger_private.fold(r.decision) as verdict, max(r.decision collate "C") as decision,
        count(distinct r.artifact_url collate "C") as artifacts
      from gateledger_private.gate_decisions r
      where r.gate = verdict_outcomes.gate and r.surface = verdict_outcomes.surface and r.is_retraction is null
        and exists (select from listed) -- A surface with no outcome is not read.
        and not exists (
          select from gateledger_private.gate_decisions later where later.corrects_id = r.id and later.is_retraction
        )
      group by 1
    )
    select jsonb_build_object('decision', r.decision, 'count', r.artifacts, 'outcomes', l.outcomes)
    from listed l join rated r on coalesce(r.verdict, '') = coalesce(l.verdict, '')
    order by r.artifacts desc, r.decision
  ));
end
$$;

comment on function gateledger_private.verdict_outcomes is
  'How each verdict on a surface turned out. Both sides count artifacts, and a corrected rating is on both, since an
  outcome can belong to it.';
