-- What holds for every object, whatever is added later.
\ir ../begin.psql
select plan(18);

create temporary view functions as
select p.*, p.oid::regproc::text as name, p.pronamespace = 'gateledger'::regnamespace as public
from pg_proc p where p.pronamespace in ('gateledger'::regnamespace, 'gateledger_app'::regnamespace, 'gateledger_private'::regnamespace);

create temporary view roles as
select role as rolname from gateledger_private.roles;

create temporary view called_by_views as
select distinct f.oid, f.name from functions f
join pg_depend d on d.classid = 'pg_rewrite'::regclass and d.refclassid = 'pg_proc'::regclass and d.refobjid = f.oid
join pg_rewrite r on r.oid = d.objid
where r.ev_class in ('gateledger.decisions'::regclass, 'gateledger.gates'::regclass) and f.provolatile = 's';

select set_eq($$select guard from gateledger_private.guards where guard like '% to PUBLIC'$$,
  $$select format('EXECUTE on function %s to PUBLIC', name) from called_by_views$$,
  'PUBLIC may do nothing but what reading the ledger''s views takes');
select is_empty($$
  select rolname, c.relname from roles, pg_class c
  where c.relnamespace in ('gateledger'::regnamespace, 'gateledger_app'::regnamespace, 'gateledger_private'::regnamespace) and c.relkind in ('r', 'v', 'p')
    and has_table_privilege(rolname, c.oid, 'insert, update, delete, truncate, references, trigger')
$$, 'no role writes to a table or view');
select is_empty($$
  select rolname, c.relname from roles, pg_class c
  where c.relnamespace = 'gateledger_private'::regnamespace and c.relkind in ('r', 'p') and has_table_privilege(rolname, c.oid, 'select')
$$, 'no role reads a private table');
select is_empty($$
  select name from functions
  where (prosecdef or prorettype = 'trigger'::regtype) and not coalesce('search_path=pg_catalog, pg_temp' = any (proconfig), false)
    and name::text <> 'gateledger_private.queue_for_sealing'
$$, 'definers and triggers pin their path, but for one trigger that is a single qualified INSERT');
select is_empty($$
  select name from functions
  where regexp_replace(prosrc, '--[^\n]*|\me''[^'']*''', '', 'gi') ~ '\\|U&' and not coalesce('standard_conforming_strings=on' = any (proconfig), false)
$$, 'a body with a backslash reads the same whatever its caller has set');
select is_empty($$select name from functions where public and obj_description(oid, 'pg_proc') is null$$, 'public functions have comments');
select is_empty($$
  select relname from pg_class
  where relnamespace in ('gateledger'::regnamespace, 'gateledger_app'::regnamespace, 'gateledger_private'::regnamespace) and relkind in ('r', 'v')
    and obj_description(oid, 'pg_class') is null
$$, 'tables and views have comments');
select is_empty($$
  select f.name, a.name from functions f join gateledger_private.api_arguments a on a.function = f.oid
  where a.description is null and (f.public or (f.proname like 'tool\_%' and a.name <> 'filters'))
$$, 'public and tool arguments are described');
select is_empty($$select proname from functions group by pronamespace, proname having count(*) > 1$$, 'no function is overloaded');
select is_empty($$
  select name, code[1] from functions, regexp_matches(prosrc, 'fail\(\s*''(\w+)''', 'g') code
  where code[1] not in (select e.code from gateledger.error_codes e)
$$, 'every error raised is in the catalogue');

select is_empty($$select name from functions where public and obj_description(oid, 'pg_proc') !~ '\n +returns: '$$,
  'public results are described');

select is_empty($$select name from functions where public and (prosqlbody is not null or not prosecdef)$$,
  'public functions are definers, with bodies that an upgrade can unload the private code from under');

select is_empty($$
  select name from functions
  where pronamespace = 'gateledger_private'::regnamespace and oid not in (select oid from called_by_views)
    and exists (select from roles where has_function_privilege(rolname, oid, 'execute'))
$$, 'no role calls a private function');
select is_empty($$select rolname from roles where has_schema_privilege(rolname, 'gateledger_private', 'usage')$$,
  'no role can so much as name a private object');

select is_empty($$
  select name from functions
  where pronamespace = 'gateledger_app'::regnamespace
    and not exists (select from roles where has_function_privilege(rolname, oid, 'execute'))
$$, 'gateledger_app holds only what some role calls');

select is_empty($$
  select name, rolname from functions, roles
  where proname like '%\_page' and rolname <> 'gateledger_human' and has_function_privilege(rolname, oid, 'execute')
$$, 'the pages are for people alone');

select is_empty($$
  select relname from pg_class c
  where relnamespace = 'gateledger_private'::regnamespace and relkind = 'r' and relreplident <> 'f'
    and not exists (select from pg_index i where i.indrelid = c.oid and i.indisprimary)
$$, 'every table has a replica identity, so a publication of all tables breaks nothing');

select is_empty($$
  select replace(guard, 'to gateledger_reader', 'to gateledger_auditor') from gateledger_private.guards
  except select guard from gateledger_private.guards
$$, 'an auditor may do whatever a reader may');

select * from finish();
