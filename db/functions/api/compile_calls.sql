create or replace procedure gateledger_private.compile_calls()
language plpgsql
as $$
declare
  v_branches text;
begin
  delete from gateledger_private.agent_functions;
  insert into gateledger_private.agent_functions (name, scope, argument_names, argument_types, required, reads_only)
  select p.oid::regproc, scope, coalesce(p.proargnames, '{}'), array(select unnest(p.proargtypes)::regtype::text),
    p.pronargs - p.pronargdefaults, p.provolatile <> 'v'
  from pg_proc p, gateledger_private.function_scope(p.oid) scope
  where scope is not null
    and (p.pronamespace = 'gateledger'::regnamespace or p.oid in (select t.function from gateledger_private.tools t));

  -- Branches are tried in turn, so the public reads, which are the quickest calls, come first.
  select string_agg(
    format(e'  if name = %L then\n    return %s;\n  end if;\n', f.name,
      format(case p.prorettype when 'jsonb'::regtype then '%s(%s)' else 'to_jsonb(%s(%s))' end, f.name, list.arguments)),
    '' order by p.pronamespace <> 'gateledger'::regnamespace, not f.reads_only, f.name
  )
  into v_branches
  from gateledger_private.agent_functions f
  join pg_proc p on p.oid = f.name::regproc,
  lateral (
    select string_agg(case when a.required then given.value else format('coalesce(%s, %s)', given.value, a.default_value) end, ', ' order by a.position)
    from gateledger_private.api_arguments a,
      format(case a.type when 'jsonb' then 'arguments -> %L' else '(arguments ->> %L)::%s' end, a.name, a.type) given (value)
    where a.function = p.oid
  ) list (arguments);

  execute format(
    'create or replace function gateledger_private.call_function(name text, arguments jsonb) returns jsonb language plpgsql volatile as %L',
    format(e'\nbegin\n%s  raise undefined_function;\nend\n', v_branches));
  comment on function gateledger_private.call_function is
    'Calls one of agent_functions, with the caller''s own privileges. compile_calls writes it.';
end
$$;

comment on procedure gateledger_private.compile_calls is
  'Fills agent_functions from the grants, and writes call_function with a plain call of each. So dispatching a request builds and plans no SQL.';

-- The function must exist before it can be granted. finish.sql writes it again, from the new grants.
call gateledger_private.compile_calls();
