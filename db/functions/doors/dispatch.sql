-- The two calls that every REST and MCP request comes through.

create or replace procedure gateledger_private.register_calls()
language plpgsql
as $$
declare
  v_misfit text;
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

  select f.name into v_misfit
  from gateledger_private.agent_functions f join pg_proc p on p.oid = f.name::regproc,
    unnest(f.argument_types || p.prorettype::regtype::text) type
  where p.proretset or gateledger_private.json_type(type) is null;
  if found then
    raise '% is open to agents, so it may use only text, text[], integer, bigint, boolean and jsonb, and no set.',
      v_misfit;
  end if;
end
$$;

comment on procedure gateledger_private.register_calls is 'Fills agent_functions from the catalog and the grants.';

create or replace function gateledger_app.identify(credential text, out key_id bigint, out first_calls text[])
language plpgsql stable security definer
set search_path = pg_catalog, pg_temp
as $$
begin
  select k.id, array(
    select substring(f.name from '[.](?:tool_)?(.+)') from gateledger_private.agent_functions f
    where f.scope = 'request'
  )
  into key_id, first_calls
  from gateledger_private.live_key(credential) k;
end
$$;

comment on function gateledger_app.identify is
  'What the server needs to share out its connections: which key this is, and the functions and tools that come first,
  which are those of approvals. It admits nothing: each call checks its key again.';

create or replace function gateledger_app.http_call(
  credential text, function_name text, body bytea, parameters text[], idempotency_keys text[], created boolean,
  pages_url text default null, out status integer, out response text
)
language plpgsql volatile
set search_path = pg_catalog, pg_temp
as $$
declare
  v_call gateledger_app.bound_call;
  v_result jsonb;
  v_hint text;
begin
  v_call := gateledger_app.admit_request(credential, function_name, body, parameters, idempotency_keys);
  v_result := gateledger_app.call_function(v_call.function, v_call.arguments);
  v_result := gateledger_app.add_review_url(v_result, pages_url);

  if v_call.warnings <> '{}' then
    v_result := gateledger_app.add_warnings(v_result, v_call.warnings);
  end if;
  status := case
    when v_result -> 'valid' = 'false' then 403
    when created and v_result -> 'replayed' = 'false' then 201
    else 200
  end;
  response := coalesce(v_result, 'null');
exception when others then
  get stacked diagnostics v_hint = pg_exception_hint;
  select e.status, e.response::text into status, response
  from gateledger_app.error_response(sqlstate, sqlerrm, v_hint) e;
  if status is null then
    raise;
  end if;
end
$$;

comment on function gateledger_app.http_call is
  'One REST request in one round trip. It is no definer, so the call runs with the server login''s own privileges.';

create or replace function gateledger_app.mcp_call(
  credential text, tool_groups text, session_id text, body bytea, pages_url text default null,
  out is_error boolean, out content text, out structured text, out wait integer, out known boolean
)
language plpgsql volatile
set search_path = pg_catalog, pg_temp
as $$
declare
  v_call gateledger_app.bound_call;
  v_result jsonb;
  v_data jsonb;
  v_hint text;
begin
  v_call := gateledger_app.admit_tool_call(credential, tool_groups, session_id, body);
  v_result := gateledger_app.call_function(v_call.function, v_call.arguments);
  v_data := gateledger_app.add_warnings(v_result -> 'data', v_call.warnings);
  v_data := gateledger_app.add_review_url(v_data, pages_url);

  known := true;
  is_error := coalesce(v_data -> 'valid' = 'false', false);
  wait := coalesce((v_result ->> 'wait')::integer, 0);
  select * into content, structured
  from gateledger_app.model_reply(v_result ->> 'text', v_data, v_result ->> 'guidance');
exception when others then
  get stacked diagnostics v_hint = pg_exception_hint;
  v_data := (gateledger_app.error_response(sqlstate, sqlerrm, v_hint)).response;
  if v_data is null then
    raise;
  end if;

  -- Until a call is admitted, the only thing that can be missing is the tool.
  known := v_call.function is not null or v_data ->> 'code' <> 'not_found';
  is_error := true;
  wait := 0;
  select * into content, structured
  from gateledger_app.model_reply(v_data ->> 'message', v_data, 'This call failed. It permits nothing.');
end
$$;

comment on function gateledger_app.mcp_call is
  'One tool call, with the server login''s own privileges. A refusal is a result, unless no tool is known by that
  name.';
