create or replace function gateledger_private.chart_series(filter gateledger_private.decision_filter, unit text)
returns jsonb
language plpgsql stable
set jit = off
as $body$
declare
  v_series jsonb;
begin
  execute format($sql$
    with counted as (
      select d.gate, d.surface, d.decision, date_trunc($2, d.decided_at::timestamp)::date as period,
        count(*) filter (where later.id is null and d.is_retraction is null) as ratings,
        count(later.id) as corrected,
        -- Notes on corrected ratings are marked too: they are often why there was a correction.
        count(noted.id) as noted
      from gateledger_private.gate_decisions d
      left join (
        select corrects_id from gateledger_private.gate_decisions where corrects_id is not null
        union
        select id from gateledger_private.superseded
      ) later (id) using (id)
      left join (select distinct gate_decision_id from gateledger_private.gate_decision_feedbacks) noted (id) using (id)
      where %s
      group by 1, 2, 3, 4
    ), verdicts as (
      select gate, surface, gateledger_private.fold(decision) as folded, min(decision) as verdict,
        row_number() over (partition by gate, surface order by sum(ratings) desc, min(decision)) as rank
      from counted where decision is not null group by 1, 2, 3
    ), cells as (
      -- Past six verdicts colours cannot be told apart, so the rest join those with none.
      select c.gate, c.surface, v.verdict, c.period, sum(c.ratings) as ratings
      from counted c
      left join verdicts v on (v.gate, v.surface, v.folded) = (c.gate, c.surface, gateledger_private.fold(c.decision))
        and v.rank <= 6
      where c.ratings > 0
      group by 1, 2, 3, 4
    ), lines as (
      select gate, surface, jsonb_agg(jsonb_build_object('verdict', verdict, 'ratings', ratings, 'periods', periods)
        order by verdict is null, ratings desc, verdict) as verdicts,
        (jsonb_agg(verdict) filter (where verdict is not null))::text as named_verdicts
      from (
        select gate, surface, verdict, sum(ratings) as ratings, jsonb_object_agg(period, ratings) as periods
        from cells group by 1, 2, 3
      ) line
      group by 1, 2
    ), totals as (
      select gate, surface, sum(ratings) as ratings, sum(corrected) as corrected, sum(noted) as noted,
        max(ratings) as peak,
        jsonb_object_agg(period, noted) as noted_periods, count(*) over () as charts
      from (
        select gate, surface, period, sum(ratings) as ratings, sum(corrected) as corrected, sum(noted) as noted
        from counted group by 1, 2, 3
      ) by_period
      group by 1, 2
    )
    select to_jsonb(array(
      select to_jsonb(totals) || jsonb_build_object(
        'verdicts', coalesce(lines.verdicts, '[]'), 'named_verdicts', lines.named_verdicts)
      from totals left join lines using (gate, surface)
      order by totals.ratings desc, gate, surface limit 24
    ))
  $sql$, gateledger_private.filter_condition(filter))
  into v_series using filter, unit;
  return v_series;
end
$body$;

comment on function gateledger_private.chart_series is
  'For each of the 24 busiest gates and surfaces, its verdicts and noted ratings by period. A corrected rating gives
  way to its correction.';
