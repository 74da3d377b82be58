create or replace function gateledger_app.import_totals(run_id uuid)
returns jsonb
language plpgsql stable security definer
set search_path = pg_catalog, pg_temp
as $$
begin
  return (
    select jsonb_object_agg(counter, (
      select coalesce(sum((f.report ->> counter)::integer), 0)
      from gateledger_private.import_files f where f.run_id = import_totals.run_id
    ))
    from unnest(array[
      'entries_seen', 'imported', 'already_present', 'differs', 'recorded_live', 'rejected', 'feedback_imported',
      'no_artifact', 'no_date', 'no_verdict'
    ]) counter
  ) || (
    select jsonb_build_object('files_failed', count(*))
    from gateledger_private.import_files f where f.run_id = import_totals.run_id and f.report ->> 'status' = 'failed'
  );
end
$$;

comment on function gateledger_app.import_totals is 'The counts of an unfinished run, summed over its files so far.';
