create or replace function gateledger_private.log_gate()
returns trigger
language plpgsql
set search_path = pg_catalog, pg_temp
as $$
declare
  v_gate gateledger_private.gates := coalesce(new, old);
begin
  perform gateledger_private.log_admin_event(
    case tg_op when 'INSERT' then 'gate.added' when 'DELETE' then 'gate.deleted' else 'gate.changed' end,
    v_gate.name, jsonb_build_object('artifact_key', v_gate.artifact_key));
  return null;
end
$$;

comment on function gateledger_private.log_gate is 'Logs a change to the gates.';

create or replace trigger gates_log after insert or update or delete on gateledger_private.gates
for each row execute function gateledger_private.log_gate();

create or replace function gateledger_private.log_import()
returns trigger
language plpgsql
set search_path = pg_catalog, pg_temp
as $$
begin
  perform gateledger_private.log_admin_event(
    case tg_op when 'INSERT' then 'import.started' else 'import.' || new.status end,
    gateledger_private.url_origin(new.source),
    jsonb_build_object(
      'import_id', new.id, 'pinned', new.pins is not null, 'imported', new.report -> 'imported',
      'feedback_imported', new.report -> 'feedback_imported', 'files_failed', new.report -> 'files_failed'));
  return null;
end
$$;

comment on function gateledger_private.log_import is 'Logs the start of an import, and its end with its totals.';

create or replace trigger import_runs_log after insert or update of status on gateledger_private.import_runs
for each row when (not new.dry_run) execute function gateledger_private.log_import();

create or replace function gateledger_private.log_deleted_sessions()
returns trigger
language plpgsql
set search_path = pg_catalog, pg_temp
as $$
begin
  perform gateledger_private.log_admin_event('session.deleted', null) from deleted group by id;
  return null;
end
$$;

comment on function gateledger_private.log_deleted_sessions is
  'Logs the one change that a decision can have. The session''s id is left out, since the point is to forget it.';

create or replace trigger sessions_log after delete on gateledger_private.sessions referencing old table as deleted
for each statement execute function gateledger_private.log_deleted_sessions();
