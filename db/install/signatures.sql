-- Postgres cannot change a function's signature in place. So an upgrade drops each public function in this list that
-- changed after the installed version, and install.sql creates it again. Nothing cascades.
do $$
declare
  v_changed constant oid[] := array(
    select p.oid
    from (values
      (2, 'get_review'),
      (2, 'record_decision'),
      (2, 'request_decision'),
      (2, 'review_thread'),
      (2, 'start_import'),
      (2, 'validate_approval'),
      (3, 'review_thread'),
      (3, 'add_notice_target'),
      (3, 'create_key')
    ) changed (version, name)
    join pg_proc p on p.pronamespace = 'gateledger'::regnamespace and p.proname = changed.name
    where changed.version > current_setting('gateledger.installed_version')::integer
  );
  -- Release 0.2 kept earlier signatures there, for as long as something used them.
  v_superseded constant oid[] := array(
    select p.oid from pg_proc p where p.pronamespace = to_regnamespace('gateledger_superseded')
  );
  v_functions constant text := array_to_string((v_changed || v_superseded)::regprocedure[], ', ');
  v_dependents text;
begin
  -- What a DBA granted on them, which finish.sql grants again.
  perform set_config('gateledger.kept_grants', coalesce(string_agg(
    format('grant execute on function gateledger.%I to %I%s;',
      p.proname, r.rolname, case when a.is_grantable then ' with grant option' end),
    ' '), ''), true)
  from pg_proc p, aclexplode(p.proacl) a join pg_roles r on r.oid = a.grantee
  where p.oid = any (v_changed) and r.rolname not in (select role from gateledger_private.roles);

  -- One statement, so that a refusal names all that is in the way.
  if v_functions <> '' then
    execute 'drop function ' || v_functions;
  end if;
  drop schema if exists gateledger_superseded;
exception when dependent_objects_still_exist then
  get stacked diagnostics v_dependents = pg_exception_detail;
  raise dependent_objects_still_exist using
    message = 'Objects of yours depend on functions whose signatures this upgrade changes.',
    detail = v_dependents,
    hint = 'Nothing was changed. Save their definitions and grants, drop them, install, and create them again. '
      'The same calls still work, but write gateledger.NAME for any gateledger_superseded.NAME_v1.';
end
$$;
