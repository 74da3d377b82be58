create or replace function gateledger_private.chart_periods(filter gateledger_private.decision_filter, unit text)
returns table (first_day date, last_day date)
language plpgsql stable
as $$
declare
  v_step interval := ('1 ' || unit)::interval;
  v_earliest date;
  v_latest date;
  v_end timestamp;
begin
  -- One mistyped year must not push every real rating off the chart.
  execute format(
    'select min(d.decided_at), max(d.decided_at) from gateledger_private.gate_decisions d '
    'where %s and d.decided_at <= $2',
    gateledger_private.filter_condition(filter)
  ) into v_earliest, v_latest using filter, coalesce(filter.to_date, current_date + 1);
  v_end := date_trunc(unit, coalesce(filter.to_date, v_latest, current_date)::timestamp);

  return query
  select start::date, least((start + v_step)::date - 1, filter.to_date)
  from generate_series(
    greatest(v_end - 25 * v_step, least(v_end - 7 * v_step, date_trunc(unit, v_earliest::timestamp))), v_end, v_step
  ) start;
end
$$;

comment on function gateledger_private.chart_periods is
  'From 8 to 26 days, weeks or months, ending with the filter''s last day or else its latest rating.';

create or replace function gateledger_private.chart_series(filter gateledger_private.decision_filter, unit text)
returns jsonb
language plpgsql stable
-- Estimated at 740 for 6,000 ratings. In a larger record, it would be compiled from 100,000.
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

create or replace function gateledger_app.calibration_page(token text, query text)
returns jsonb
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_viewer jsonb := gateledger_app.viewer(token);
  v_query jsonb := gateledger_private.parse_json('A filter', query);
  v_unit text :=
    coalesce(gateledger_private.checked_choice('by', v_query ->> 'by', array['day', 'week', 'month']), 'week');
  v_asked gateledger_private.decision_filter := gateledger_private.parse_filters(
    jsonb_build_object('gate', v_query -> 'gate', 'surface', v_query -> 'surface', 'to', v_query -> 'to')
  );
  v_charted gateledger_private.decision_filter := v_asked;
  v_periods jsonb;
  v_outside jsonb;
begin
  select jsonb_agg(p order by p.first_day), min(p.first_day), max(p.last_day)
  into v_periods, v_charted.from_date, v_charted.to_date
  from gateledger_private.chart_periods(v_asked, v_unit) p;

  v_asked.to_date := null;
  execute format($sql$
    select jsonb_build_object(
      'earlier', (select max(d.decided_at) from gateledger_private.gate_decisions d
        where %1$s and d.decided_at < $2.from_date),
      'later', exists (select from gateledger_private.gate_decisions d where %1$s and d.decided_at > $2.to_date),
      'undated', (select count(*) from gateledger_private.gate_decisions d where %1$s and d.decided_at is null)
    )
  $sql$, gateledger_private.filter_condition(v_asked))
  into v_outside using v_asked, v_charted;

  return v_viewer || v_outside || jsonb_build_object(
    'unit', v_unit,
    'filter', jsonb_strip_nulls(to_jsonb(v_charted)),
    'periods', v_periods,
    'charts', array(
      select chart
        || jsonb_build_object('outcomes', gateledger_private.verdict_outcomes(chart ->> 'gate', chart ->> 'surface'))
      from jsonb_array_elements(gateledger_private.chart_series(v_charted, v_unit)) with ordinality c (chart, n)
      order by n
    ),
    'warnings', gateledger_private.unknown_name_warnings(v_query, array['gate', 'surface', 'to', 'by'])
      || gateledger_private.empty_result_warnings(v_asked),
    'gates', array(select g.name from gateledger_private.gates g order by g.reserved, g.name),
    'surfaces', (gateledger_private.known_surfaces(v_asked.gate))[:200]
  );
end
$$;

comment on function gateledger_app.calibration_page is
  'Verdicts over time for each gate and surface, how they turned out, and what lies outside the charts.';
