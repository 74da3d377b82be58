create or replace function gateledger_private.import_report(run gateledger_private.import_runs)
returns jsonb
language plpgsql stable
as $$
begin
  return gateledger_app.import_totals(run.id) || (
    select jsonb_build_object(
      'per_file', coalesce(jsonb_object_agg(f.name, f.report - 'entries')
        filter (where f.report ->> 'status' <> 'passed_over'), '{}'),
      'passed_over', coalesce(jsonb_object_agg(f.name, f.report -> 'reason')
        filter (where f.report ->> 'status' = 'passed_over'), '{}')
    )
    from gateledger_private.import_files f where f.run_id = run.id
  ) || (
    with pins as (
      select file.key as file, source_key, coalesce(seen.value, 'not_in_archive') as outcome
      from jsonb_each(run.pins) file
      cross join jsonb_object_keys(file.value) source_key
      left join (
        select f.name, e.key, e.value
        from gateledger_private.import_files f, jsonb_each_text(nullif(f.report -> 'entries', 'null')) e
        where f.run_id = run.id
      ) seen on (seen.name, seen.key) = (file.key, source_key)
    )
    select jsonb_strip_nulls(jsonb_build_object(
      'entries', jsonb_object_agg(source_key, outcome order by unresolved),
      'unresolved', count(*) filter (where unresolved),
      'unresolved_pins', coalesce(jsonb_agg(pins order by file, source_key) filter (where unresolved), '[]')
    ))
    from pins, gateledger_private.is_unresolved(outcome) unresolved
  );
end
$$;

comment on function gateledger_private.import_report is
  'A run''s totals, each file''s report, and the outcome of each pin.';
