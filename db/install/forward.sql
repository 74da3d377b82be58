-- Settles each signature that supersede() has set aside. Its grants go to today's function. A user's view holds a
-- function by its OID, so one that is still used stays, and forwards. The others are dropped.
do $$
declare
  v_old record;
  v_grant record;
begin
  for v_old in
    select p.*, p.oid::regproc as name, 'gateledger.' || regexp_replace(p.proname, '_v[0-9]+$', '') as successor
    from pg_proc p where p.pronamespace = to_regnamespace('gateledger_superseded')
  loop
    -- Public functions are definers and forwarders are not, so this is done once.
    if v_old.prosecdef then
      for v_grant in
        select r.rolname, a.is_grantable from aclexplode(v_old.proacl) a join pg_roles r on r.oid = a.grantee
        where r.rolname not in (select role from gateledger_private.roles)
      loop
        execute format('grant execute on function %s to %I%s',
          v_old.successor, v_grant.rolname, case when v_grant.is_grantable then ' with grant option' end);
      end loop;

      execute format('create or replace function %s(%s) returns %s language sql %s security invoker as %L',
        v_old.name, pg_get_function_arguments(v_old.oid), pg_get_function_result(v_old.oid),
        case v_old.provolatile when 'i' then 'immutable' when 's' then 'stable' else 'volatile' end,
        format('select * from %s(%s)', v_old.successor, (
          select string_agg(format('%I => $%s', argument, n), ', ' order by n)
          from unnest(v_old.proargnames[:v_old.pronargs]) with ordinality a (argument, n)
        )));
      -- It runs with its caller's own privileges, so the grants on today's function are what decide.
      execute format('grant execute on function %s to public', v_old.name);
    end if;

    begin
      execute format('drop function %s', v_old.name);
    exception when dependent_objects_still_exist then
      null;
    end;
  end loop;

  if not exists (select from pg_proc p where p.pronamespace = to_regnamespace('gateledger_superseded')) then
    drop schema if exists gateledger_superseded;
  end if;
end
$$;
