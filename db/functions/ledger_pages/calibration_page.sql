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
