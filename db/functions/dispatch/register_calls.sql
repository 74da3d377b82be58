create or replace procedure gateledger_private.register_calls()
language plpgsql
as $$
begin
  delete from gateledger_private.agent_functions;
  insert into gateledger_private.agent_functions (name, scope, argument_names, argument_types, required, reads_only)
  select p.oid::regproc, scope,
    array(select a.name from gateledger_private.api_arguments a where a.function = p.oid order by a.position),
    array(select a.type from gateledger_private.api_arguments a where a.function = p.oid order by a.position),
    p.pronargs - p.pronargdefaults, p.provolatile <> 'v'
  from pg_proc p, gateledger_private.function_scope(p.oid) scope
  where scope is not null
    and (p.pronamespace = 'gateledger'::regnamespace or p.oid in (select t.function from gateledger_private.tools t));
end
$$;

comment on procedure gateledger_private.register_calls is 'Fills agent_functions from the catalog and the grants.';
