create or replace view gateledger_private.api_arguments as
select
  p.oid as function,
  a.position,
  a.name,
  a.type::regtype::text as type,
  a.position <= p.pronargs - p.pronargdefaults as required,
  pg_catalog.pg_get_function_arg_default(p.oid, a.position::integer) as default_value,
  (pg_catalog.regexp_match(pg_catalog.obj_description(p.oid, 'pg_proc'), pg_catalog.format('(?n)^ +%s: (.*)$', a.name)))[1] as description
from pg_catalog.pg_proc p,
  rows from (pg_catalog.unnest(p.proargtypes::oid[]), pg_catalog.unnest(p.proargnames[:p.pronargs])) with ordinality a (type, name, position);

comment on view gateledger_private.api_arguments is
  'Each function''s arguments. A line "name: text" in the function''s comment describes one.';
