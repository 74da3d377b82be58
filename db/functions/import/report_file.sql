create or replace function gateledger_private.report_file(run_id uuid, name text, report jsonb)
returns jsonb
language plpgsql volatile
as $$
begin
  insert into gateledger_private.import_files (run_id, name, report)
  values (report_file.run_id, report_file.name, report_file.report)
  on conflict on constraint import_files_pkey do update set report = excluded.report;
  return report;
end
$$;

comment on function gateledger_private.report_file is 'Keeps a file''s report with its run, and returns it.';
