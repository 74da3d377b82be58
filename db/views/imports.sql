create or replace view gateledger.imports as
select
  r.id, r.source, r.status, r.started_by, r.started_at, r.finished_at, r.pins is not null as pinned,
  r.include_recorded_live, totals.*, r.error, r.report
from gateledger_private.import_runs r
cross join lateral pg_catalog.jsonb_to_record(coalesce(r.report, gateledger_app.import_totals(r.id))) totals (
  entries_seen integer, imported integer, already_present integer, differs integer, recorded_live integer,
  rejected integer, feedback_imported integer, files_failed integer, unresolved integer
)
where not r.dry_run;

comment on view gateledger.imports is
  'Every import, with its totals and its whole report. An unfinished one is still running, or was killed.';
