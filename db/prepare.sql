-- Takes the install lock, and refuses a database that this release cannot work in.
set local search_path = pg_catalog, pg_temp;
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
