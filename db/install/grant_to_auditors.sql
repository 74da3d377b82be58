-- All that gateledger_auditor may do. Its grants are in one place because the role may be missing: see roles.sql.
do $$
declare
  v_privilege text;
begin
  if to_regrole('gateledger_auditor') is null then
    return;
  end if;

  -- Whatever a reader may.
  for v_privilege in
    with ours as (
      select oid from pg_namespace where nspname in ('gateledger', 'gateledger_app', 'gateledger_private')
    ), objects (privilege, acl) as (
      select 'execute on function ' || oid::regprocedure, proacl from pg_proc where pronamespace in (table ours)
      union all
      select 'select on ' || oid::regclass, relacl from pg_class where relnamespace in (table ours)
    )
    select o.privilege from objects o, aclexplode(o.acl) a where a.grantee = 'gateledger_reader'::regrole
  loop
    execute format('grant %s to gateledger_auditor', v_privilege);
  end loop;

  grant select on
    gateledger.requests, gateledger.threads, gateledger.reviews, gateledger.events, gateledger.token_uses,
    gateledger.admin_events, gateledger.policies, gateledger.metrics
    to gateledger_auditor;
end
$$;
