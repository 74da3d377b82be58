create or replace view gateledger_private.guards as
with ours as (
  select oid, nspname, nspowner, nspacl from pg_catalog.pg_namespace
  where nspname in ('gateledger', 'gateledger_private')
), objects (name, acl) as (
  select pg_catalog.format('schema %s', nspname), coalesce(nspacl, pg_catalog.acldefault('n', nspowner))
  from ours
  union all
  select pg_catalog.format('function %s.%s', nspname, proname), coalesce(proacl, pg_catalog.acldefault('f', proowner))
  from pg_catalog.pg_proc join ours on ours.oid = pronamespace
  union all
  select pg_catalog.format('%s.%s', nspname, relname), relacl
  from pg_catalog.pg_class join ours on ours.oid = relnamespace
)
select distinct pg_catalog.format('%s on %s to %s', privilege_type, objects.name, coalesce(rolname, 'PUBLIC')) as guard
from objects
cross join pg_catalog.aclexplode(acl)
left join pg_catalog.pg_roles on pg_roles.oid = grantee
where grantee = 0 or rolname in (
  'gateledger_reader', 'gateledger_recorder', 'gateledger_requester', 'gateledger_human', 'gateledger_admin'
)
union all
select pg_catalog.format('trigger %s on %s %s', tgname, relname, case tgenabled
  when 'A' then 'enabled always' when 'O' then 'enabled' when 'R' then 'for replicas only' else 'disabled' end)
from pg_catalog.pg_trigger
join pg_catalog.pg_class on pg_class.oid = tgrelid
join ours on ours.oid = relnamespace
where not tgisinternal;

comment on view gateledger_private.guards is 'The grants and trigger modes in force now, one a row.';
