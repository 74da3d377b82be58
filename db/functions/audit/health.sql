-- The state of the install.

create or replace function gateledger_app.install_status(
  out version integer, out weakened text[], out beyond_agents text[]
)
language plpgsql stable security definer
set search_path = pg_catalog, pg_temp
as $$
begin
  version := (select max(v.version) from gateledger_private.schema_versions v);

  weakened := array(
    select case when present.guard is null then 'missing: ' || installed.guard else 'unexpected: ' || present.guard end
    from gateledger_private.installed_guards installed
    full join gateledger_private.guards present on present.guard = installed.guard
    where installed.guard is null or present.guard is null
    order by 1
  );

  -- Membership, not inheritance: a login can switch to any role that it is a member of.
  beyond_agents := array(
    select r.rolname::text from pg_roles r
    where pg_has_role(session_user, r.oid, 'member') and (
      r.rolname in ('gateledger_human', 'gateledger_admin', 'pg_execute_server_program', 'pg_write_server_files')
      or r.rolsuper
      or r.rolcreaterole
      or exists (
        select from pg_class c
        where c.relnamespace in ('gateledger'::regnamespace, 'gateledger_app'::regnamespace,
          'gateledger_private'::regnamespace)
          and (c.relowner = r.oid or has_table_privilege(r.oid, c.oid, 'insert, update, delete, truncate'))
      )
      or exists (
        select from pg_proc p
        where p.pronamespace in ('gateledger'::regnamespace, 'gateledger_app'::regnamespace,
          'gateledger_private'::regnamespace)
          and has_function_privilege(r.oid, p.oid, 'execute') and gateledger_private.function_scope(p.oid) is null
      )
    )
    order by r.rolname <> session_user, r.rolname
  );
end
$$;

comment on function gateledger_app.install_status is
  'For the server''s start-up: the schema version, the guards that differ from the install, and the roles within this
  login''s reach that an agent must not have.';

create or replace function gateledger.health()
returns jsonb
language plpgsql stable security definer
set search_path = pg_catalog, pg_temp
as $$
begin
  return jsonb_build_object(
    'status', 'ok',
    'schema_version', (select max(version) from gateledger_private.schema_versions),
    'standby', pg_is_in_recovery(),
    'imports', gateledger_private.import_health(),
    'sealing', gateledger_app.sealing_backlog(),
    'indexing', gateledger_private.index_backlog(),
    'webhooks', gateledger_private.webhook_backlog()
  );
end
$$;

comment on function gateledger.health is
  'What /health shows: failed imports, and how far sealing, indexing and webhooks are behind. It holds no entry
  content.

  returns: status, schema_version, standby, imports, and the backlogs sealing, indexing and webhooks, each with waiting
    and oldest_seconds.';

create or replace function gateledger_app.require_room()
returns void
language plpgsql stable security definer
set search_path = pg_catalog, pg_temp
set work_mem = '64kB'
set temp_tablespaces = ''
as $$
begin
  -- These rows outgrow work_mem, so Postgres writes them to a temporary file beside the tables. Unlike a trial insert,
  -- that leaves no dead row and no WAL, and works on a standby.
  perform count(*) from unnest(array_fill(repeat('x', 1024), array[512]));
end
$$;

comment on function gateledger_app.require_room is
  'Raises disk_full unless the database''s disk takes another 512 KiB. Reads alone would go on working without it.';
