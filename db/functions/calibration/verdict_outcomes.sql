create or replace function gateledger_private.verdict_outcomes(gate text, surface text)
returns jsonb
language plpgsql stable
set jit = off
as $$
begin
  return to_jsonb(array(
    with reported as (
      select o.artifact_url, max(o.outcome collate "C") as outcome
      from gateledger_private.outcomes o where o.gate = verdict_outcomes.gate
      group by o.artifact_url, gateledger_private.fold(o.outcome)
    ), counted as (
      select gateledger_private.fold(rating.decision) as verdict, max(r.outcome) as outcome, count(*) as artifacts
      from reported r, gateledger_private.current_rating(verdict_outcomes.gate, r.artifact_url) rating
      where rating.surface = verdict_outcomes.surface
      group by 1, gateledger_private.fold(r.outcome)
    ), listed as (
      select c.verdict, (array_agg(
        jsonb_build_object('outcome', c.outcome, 'count', c.artifacts) order by c.artifacts desc, c.outcome
      ))[:20] as outcomes
      from counted c group by c.verdict
    )
    select jsonb_build_object('decision', v.decision, 'count', v.standing, 'outcomes', l.outcomes)
    from listed l
    join gateledger_private.verdict_counts v
      on coalesce(gateledger_private.fold(v.decision), '') = coalesce(l.verdict, '')
    where v.gate = verdict_outcomes.gate and v.surface = verdict_outcomes.surface
    order by v.standing desc, v.decision
  ));
end
$$;

comment on function gateledger_private.verdict_outcomes is
  'How each verdict on a surface turned out. An artifact counts once for each outcome, under its current rating.';
