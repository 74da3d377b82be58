-- The grants and triggers as they are, to compare with the install's.

create or replace view gateledger_private.privileges as
with ours as (
  select oid, nspname, nspowner, nspacl from pg_catalog.pg_namespace
  where nspname in ('gateledger', 'gateledger_app', 'gateledger_private')
), objects (name, owner, acl) as (
  select format('schema %s', nspname), nspowner, coalesce(nspacl, acldefault('n', nspowner))
  from ours
  union all
  select format('function %s.%s', nspname, proname), proowner, coalesce(proacl, acldefault('f', proowner))
  from pg_catalog.pg_proc join ours on ours.oid = pronamespace
  union all
  select format('%s.%s', nspname, relname), relowner, relacl
  from pg_catalog.pg_class join ours on ours.oid = relnamespace
  union all
  select format('%s.%s (%s)', nspname, relname, attname), relowner, attacl
  from pg_catalog.pg_attribute join pg_catalog.pg_class c on c.oid = attrelid join ours on ours.oid = relnamespace
  where attacl is not null
)
select distinct
  format('%s on %s to %s', privilege_type, objects.name, coalesce(rolname, 'PUBLIC')) as description,
  grantee = 0 or rolname in (select role from gateledger_private.roles) as is_set_by_install
from objects
cross join aclexplode(acl)
left join pg_catalog.pg_roles on pg_roles.oid = grantee
where grantee <> objects.owner;

comment on view gateledger_private.privileges is 'Every privilege that anyone but the owner holds on anything of ours.';

create or replace view gateledger_private.guards as
select description as guard from gateledger_private.privileges where is_set_by_install
union all
select format('trigger %s on %s %s', tgname, relname, case tgenabled
  when 'A' then 'enabled always' when 'O' then 'enabled' when 'R' then 'for replicas only' else 'disabled' end)
from pg_catalog.pg_trigger
join pg_catalog.pg_class on pg_class.oid = tgrelid
where relnamespace in ('gateledger'::regnamespace, 'gateledger_private'::regnamespace) and not tgisinternal;

comment on view gateledger_private.guards is
  'Our roles'' and PUBLIC''s grants and the triggers'' modes, as they are now.';

create or replace view gateledger_private.outside_grants as
select description from gateledger_private.privileges where not is_set_by_install;

comment on view gateledger_private.outside_grants is
  'What a DBA has granted around our roles. An install keeps it and says so, and "gateledger db diff" lists it.';
