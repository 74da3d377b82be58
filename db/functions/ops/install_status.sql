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
