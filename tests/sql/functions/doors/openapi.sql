\ir ../../begin.psql
select plan(4);

select gateledger_app.openapi('1', '[]') as document \gset

select is_empty($$
  select p.proname from gateledger_private.agent_functions f join pg_proc p on p.oid = f.name::regproc
  where p.pronamespace = 'gateledger'::regnamespace and p.prorettype = 'jsonb'::regtype
    and p.proname not in (select name from gateledger_private.result_schemas)
$$, 'every JSON result that agents can get has a schema in result_schemas');
select is_empty(format($$
  select target from jsonb_path_query(%1$L, 'strict $.**."$ref"', silent => true) target
  where %1$L::jsonb #> (string_to_array(target #>> '{}', '/'))[2:] is null
$$, :'document'), 'every reference leads somewhere');
select is(
  :'document'::jsonb #> '{paths,/rpc/normalize_surface,post,responses,200,content,application/json,schema}',
  '{"type": ["string", "null"]}', 'any other result is described from its type');

select is_empty($$
  select f.name, a.name from gateledger_private.agent_functions f
  join gateledger_private.api_arguments a on a.function = f.name::regproc
  where a.name <> 'filters' and coalesce(a.description, '') !~ '^[^\n]+[.]$'
$$, 'every argument''s description is whole, and on one line');

select * from finish();
