create or replace view gateledger_private.api_arguments as
select
  p.oid as function,
  a.position,
  a.name,
  a.type::regtype::text as type,
  a.position <= p.pronargs - p.pronargdefaults as required,
  pg_catalog.pg_get_function_arg_default(p.oid, a.n::integer) as default_value,
  (
    select pg_catalog.regexp_replace(said.line[1], '\n +', ' ', 'g')
    from pg_catalog.pg_proc q,
      pg_catalog.regexp_matches(pg_catalog.obj_description(q.oid, 'pg_proc'),
        pg_catalog.format('(?n)^  %s: (.*(?:\n {3}.*)*)', a.name)) said (line)
    where q.proname in (p.proname, pg_catalog.regexp_replace(p.proname, '^tool_|_and_poll$', '', 'g')::name)
      and q.pronamespace in (p.pronamespace, 'gateledger'::regnamespace)
    order by q.oid <> p.oid limit 1
  ) as description
from pg_catalog.pg_proc p,
  lateral (
    select i.name, i.type, pg_catalog.row_number() over (order by i.n) as position, i.n
    from rows from (
      pg_catalog.unnest(coalesce(p.proallargtypes, p.proargtypes::oid[])), pg_catalog.unnest(p.proargnames),
      pg_catalog.unnest(p.proargmodes)
    ) with ordinality i (type, name, mode, n)
    where coalesce(i.mode, 'i') in ('i', 'b', 'v')
  ) a;

comment on view gateledger_private.api_arguments is
  'Each function''s arguments. A line "name: text" in the function''s comment describes one, and goes on in lines that
  are indented further. A tool may leave that to the public function of its name.';
