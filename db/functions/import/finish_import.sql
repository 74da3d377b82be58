create or replace function gateledger.finish_import(
  run_id uuid, source_error text default null, allow_missing_source boolean default false
)
returns jsonb
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_run gateledger_private.import_runs := gateledger_private.open_import(run_id);
  v_report jsonb := gateledger_private.import_report(v_run);
  v_excused boolean := source_error is not null and allow_missing_source and v_report -> 'per_file' = '{}';
  v_error text := coalesce(gateledger_private.clip(source_error, 5000), nullif(concat_ws(' ',
    case when v_report -> 'per_file' = '{}' then 'No ledger file was read.' end,
    case when v_report -> 'files_failed' > '0' then format('Files that failed: %s.', v_report -> 'files_failed') end,
    case when v_report -> 'unresolved' > '0' then format('Pins that are unresolved: %s.', v_report -> 'unresolved') end
  ), ''));
  v_status text := case when v_error is null or v_excused then 'completed' else 'failed' end;
begin
  v_report := v_report || jsonb_build_object(
    'id', case when not v_run.dry_run then v_run.id end,
    'source', v_run.source, 'dry_run', v_run.dry_run, 'status', v_status, 'error', v_error
  );

  if v_run.dry_run then
    delete from gateledger_private.import_runs r where r.id = v_run.id;
  else
    update gateledger_private.import_runs r
    set status = v_status, error = v_error, report = v_report, finished_at = clock_timestamp()
    where r.id = v_run.id;
    delete from gateledger_private.import_files f where f.run_id = v_run.id;
  end if;
  return v_report;
end
$$;

comment on function gateledger.finish_import is
  'Ends an import, and returns its report. Its status is failed when a file or a pin failed, or no ledger was read.

  run_id: What start_import returned.
  source_error: Why the source could not be reached, if it could not.
  allow_missing_source: Complete the run in spite of source_error, which is kept on it.
  returns: The report: status, error, dry_run, the totals of the view imports, per_file, passed_over and
    unresolved_pins.';
