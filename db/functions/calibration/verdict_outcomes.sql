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
    ), spelt as materialized (
      -- The few spellings in use are folded, instead of every rating.
      select l.outcomes, max(t.decision collate "C") as decision, array_agg(coalesce(t.decision, '')) as spellings
      from listed l join (
        select distinct t.decision from gateledger_private.decision_tallies t
        where t.gate = verdict_outcomes.gate and t.surface = verdict_outcomes.surface
      ) t on coalesce(gateledger_private.fold(t.decision), '') = coalesce(l.verdict, '')
      group by l.verdict, l.outcomes
    ), rated as (
      -- The hash spares the sort from comparing URLs that start alike.
      select distinct hashtext(r.artifact_url), r.artifact_url, s.decision
      from (select decision, unnest(spellings) as spelling from spelt) s
      join gateledger_private.gate_decisions r on coalesce(r.decision, '') = s.spelling
      where r.gate = verdict_outcomes.gate and r.surface = verdict_outcomes.surface and r.is_retraction is null
        and exists (select from listed) -- A surface with no outcome is not read.
        and r.id not in (
          select m.decision_id from gateledger_private.decision_marks m
          join gateledger_private.gate_decisions later on later.id = m.source_id
          where m.gate = verdict_outcomes.gate and m.surface = verdict_outcomes.surface and m.kind = 'correction'
            and later.is_retraction
        )
    )
    select jsonb_build_object('decision', s.decision, 'count', r.artifacts, 'outcomes', s.outcomes)
    from spelt s
    join (select decision, count(artifact_url) as artifacts from rated group by decision) r
      on coalesce(r.decision, '') = coalesce(s.decision, '')
    order by r.artifacts desc, s.decision
  ));
end
$$;

comment on function gateledger_private.verdict_outcomes is
  'How each verdict on a surface turned out. Both sides count artifacts, and a corrected rating is on both, since an
  outcome can belong to it.';
