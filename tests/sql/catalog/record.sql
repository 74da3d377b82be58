-- What holds for every sealed table, whatever is added later.
\ir ../begin.psql
select plan(4);

create temporary view sealed_tables as
select distinct d.refobjid::regclass as name
from pg_class v
join pg_rewrite r on r.ev_class = v.oid
join pg_depend d on d.classid = 'pg_rewrite'::regclass and d.objid = r.oid and d.refclassid = 'pg_class'::regclass
join pg_class t on t.oid = d.refobjid and t.relkind = 'r'
where v.relnamespace = 'gateledger_private'::regnamespace and v.relname like '%\_leaves';

select set_eq('select name from sealed_tables', $$select tgrelid::regclass from pg_trigger where tgname like '%\_seal'$$,
  'the tables that have leaves are those that queue their rows');
select cmp_ok((select count(*) from sealed_tables), '>=', 7::bigint, 'and this test finds them');

-- ALWAYS, or setting session_replication_role would lift the guard.
select is_empty($$
  select name, event from sealed_tables, (values ('delete', 8), ('update', 16), ('truncate', 32)) e (event, bit)
  where not exists (
    select from pg_trigger t
    where t.tgrelid = name and t.tgenabled = 'A' and t.tgtype & bit > 0
      and t.tgfoid in ('gateledger_private.refuse_change'::regproc, 'gateledger_private.guard_decision'::regproc,
        'gateledger_private.guard_contents'::regproc)
  )
$$, 'each always refuses a delete, an update and a truncation');

select set_eq($$
  select a.attrelid::regclass || '.' || a.attname
  from sealed_tables join pg_attribute a on a.attrelid = name and a.attnum > 0 and not a.attisdropped
  where not exists (
    select from pg_depend d join pg_rewrite r on r.oid = d.objid and d.classid = 'pg_rewrite'::regclass
    where r.ev_class::regclass::text like '%\_leaves' and d.refobjid = a.attrelid and d.refobjsubid = a.attnum
  )
$$, array['gateledger_private.gate_decisions.writing_session_id'], 'the seals cover every other column');

select * from finish();
