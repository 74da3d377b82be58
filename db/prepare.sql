-- Takes the install lock, and refuses a database that this release cannot work in.
set local search_path = pg_catalog, pg_temp;
set local standard_conforming_strings = on;
set local client_min_messages = warning;
set local statement_timeout = 0;

do $$
declare
  v_installed integer;
  v_release integer := pg_catalog.current_setting('gateledger.schema_version');
begin
  perform pg_catalog.pg_advisory_xact_lock(pg_catalog.hashtext('gateledger.install'));

  if pg_catalog.current_setting('server_version_num')::integer < 150000 then
    raise 'gateledger needs Postgres 15 or newer, and this is %.',
      pg_catalog.current_setting('server_version');
  end if;

  if pg_catalog.getdatabaseencoding() <> 'UTF8' then
    raise 'gateledger needs a UTF8 database, and this one is %.', pg_catalog.getdatabaseencoding()
      using hint = 'create database gateledger template template0 encoding ''UTF8'';';
  end if;

  if pg_catalog.to_regcollation('pg_catalog."und-x-icu"') is null then
    raise 'gateledger folds letter case with ICU, and this Postgres was built without it.';
  end if;

  if pg_catalog.to_regnamespace('gateledger_private') is not null then
    select pg_catalog.max(version) into v_installed from gateledger_private.schema_versions;
  end if;

  if v_installed > v_release then
    raise 'This database has schema version %, newer than this release''s %.', v_installed, v_release
      using hint = 'Upgrade gateledger. Nothing was changed.';
  end if;
end
$$;

-- An upgrade takes all of its locks at once, and backs off before Postgres would call it a deadlock. Live
-- requests then wait for it, and none is killed.
do $$
declare
  v_statement text;
begin
  perform pg_catalog.set_config('lock_timeout', '200ms', true);
  for v_attempt in 1 .. 100 loop
    begin
      -- LOCK on a view would also lock the catalogs that it reads.
      for v_statement in
        select pg_catalog.format(
          case relkind when 'v' then 'alter view %s reset (security_barrier)' else 'lock table %s' end, oid::regclass)
        from pg_catalog.pg_class
        where relkind in ('r', 'v') and relnamespace in (pg_catalog.to_regnamespace('gateledger'), pg_catalog.to_regnamespace('gateledger_private'))
        order by oid
      loop
        execute v_statement;
      end loop;
      perform pg_catalog.set_config('lock_timeout', '0', true);
      return;
    exception when lock_not_available or deadlock_detected then
      perform pg_catalog.pg_sleep(0.2 * pg_catalog.random());
    end;
  end loop;
  raise lock_not_available using
    message = 'A long transaction, such as a backup or an import, is using gateledger''s tables.',
    hint = 'Nothing was changed. Install again when it has ended.';
end
$$;
