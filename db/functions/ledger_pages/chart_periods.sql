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
