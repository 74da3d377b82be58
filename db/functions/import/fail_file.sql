create or replace function gateledger_app.fail_file(run_id uuid, name text, error text)
returns jsonb
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
begin
  return gateledger_private.report_file((gateledger_private.open_import(run_id)).id, name, jsonb_build_object(
    'status', 'failed', 'error', error, 'warning', null,
    'entries_seen', 0, 'imported', 0, 'already_present', 0, 'differs', 0, 'recorded_live', 0, 'rejected', 0,
    'feedback_imported', 0, 'no_artifact', 0, 'no_date', 0, 'no_verdict', 0, 'held_back', '[]'::jsonb,
    'notes', '[]'::jsonb
  ));
end
$$;

comment on function gateledger_app.fail_file is 'Records that a file could not be read, which fails its run.';
