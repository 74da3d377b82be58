-- Takes the install lock, and refuses a database that this release cannot work in.

-- finish.sql puts these settings back, for a migration tool that goes on in the same transaction.
do $$
begin
  perform pg_catalog.set_config('gateledger.callers_settings', pg_catalog.jsonb_object_agg(name, setting)::text, true)
  from pg_catalog.pg_settings
  where name operator(pg_catalog.=) any (array[
    'search_path', 'standard_conforming_strings', 'client_min_messages', 'statement_timeout', 'lock_timeout',
    'transaction_timeout'
  ]);
  -- Only Postgres 17 and later have it.
  perform pg_catalog.set_config(name, '0', true)
  from pg_catalog.pg_settings where name operator(pg_catalog.=) 'transaction_timeout';
end
$$;
set local search_path = pg_catalog, pg_temp;
set local standard_conforming_strings = on;
set local client_min_messages = warning;
set local statement_timeout = 0;

do $$
declare
  v_installed integer := 0;
  v_release integer := nullif(current_setting('gateledger.schema_version', true), '');
  -- Set by a script that "gateledger db sql --plain" printed, which suits one starting point.
  v_expected integer := nullif(current_setting('gateledger.expected_version', true), '');
begin
  if v_release is null then
    raise 'The whole script must run in one transaction.' using hint = 'Nothing was changed.';
  end if;
  perform pg_advisory_xact_lock(hashtext('gateledger.install'));

  if current_setting('server_version_num')::integer < 150000 then
    raise 'gateledger needs Postgres 15 or newer, and this is %.',
      current_setting('server_version');
  end if;

  if getdatabaseencoding() <> 'UTF8' then
    raise 'gateledger needs a UTF8 database, and this one is %.', getdatabaseencoding()
      using hint = 'create database gateledger template template0 encoding ''UTF8'';';
  end if;

  if to_regcollation('pg_catalog."und-x-icu"') is null then
    raise 'gateledger folds letter case with ICU, and this Postgres was built without it.';
  end if;

  if to_regnamespace('gateledger_private') is not null then
    select max(version) into v_installed from gateledger_private.schema_versions;
  end if;

  if v_installed > v_release then
    raise 'This database has schema version %, newer than this release''s %.', v_installed, v_release
      using hint = 'Upgrade gateledger. Nothing was changed.';
  elsif v_installed <> v_expected then
    raise 'This script starts from schema version %, and the database has %.', v_expected, v_installed
      using hint = 'Print it again with --from-version, where 0 is an empty database. Nothing was changed.';
  end if;
  perform set_config('gateledger.installed_version', v_installed::text, true);
end
$$;
