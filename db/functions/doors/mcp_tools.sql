-- The MCP tools that a key is offered, and admitting a call of one.

create or replace function gateledger_private.offered_tools(tool_groups text)
returns setof gateledger_private.tools
language plpgsql stable
as $$
declare
  v_scopes text[] := (gateledger_private.presented_key()).scopes;
  v_asked text[] :=
    array_remove(array(select gateledger.normalize_surface(g) from string_to_table(tool_groups, ',') g), null);
  v_valid text[] := array(
    select distinct tool_group || twin from gateledger_private.tools, unnest('{"",_readonly}'::text[]) twin order by 1
  );
  v_unknown text := (select min(g) from unnest(v_asked) g where g <> all (v_valid));
begin
  if v_unknown is not null then
    perform gateledger_private.fail('invalid_argument',
      format('There is no tool group %s.', gateledger_private.quoted(v_unknown)),
      format('%s The groups are %s.', gateledger_private.did_you_mean(v_unknown, v_valid),
        array_to_string(v_valid, ', ')));
  end if;

  return query
  select * from gateledger_private.tools t
  where gateledger_private.has_scope(v_scopes, gateledger_private.function_scope(t.function)) and (
    (t.base and v_asked = '{}')
    or t.tool_group = any (v_asked)
    or (t.read_only and t.tool_group || '_readonly' = any (v_asked))
  )
  order by t.position;
end
$$;

comment on function gateledger_private.offered_tools is
  'The tools of a connection''s groups that the presented key''s scopes allow.';

create or replace function gateledger_app.mcp_tools(
  credential text, tool_groups text, described boolean, out status integer, out response text
)
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_hint text;
begin
  perform gateledger_private.present(credential, 'mcp');

  select 200, coalesce(jsonb_agg(jsonb_build_object(
    'name', t.name,
    'title', t.title,
    'description', gateledger_private.function_summary(t.function),
    'inputSchema', gateledger_private.arguments_schema(t.function, flat_filters => true),
    'annotations', jsonb_build_object(
      'readOnlyHint', t.read_only, 'idempotentHint', t.read_only, 'destructiveHint', false, 'openWorldHint', false
    )
  ) order by t.position) filter (where described), '[]')::text
  into status, response
  from gateledger_private.offered_tools(tool_groups) t;
exception when others then
  get stacked diagnostics v_hint = pg_exception_hint;
  select e.status, e.response::text into status, response
  from gateledger_app.error_response(sqlstate, sqlerrm, v_hint) e;
  if status is null then
    raise;
  end if;
end
$$;

comment on function gateledger_app.mcp_tools is
  'Admits an MCP request by its key and groups and, when asked, describes its tools.';

create or replace function gateledger_app.admit_tool_call(
  credential text, tool_groups text, session_id text, body bytea
)
returns gateledger_app.bound_call
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_offered jsonb;
  v_params jsonb;
  v_name text;
  v_arguments jsonb;
  v_tool gateledger_private.tools;
begin
  perform gateledger_private.present(credential, 'mcp'),
    set_config('gateledger.session_id', coalesce(session_id, ''), true);
  v_offered := (select coalesce(jsonb_object_agg(t.name, t.function::regproc), '{}')
    from gateledger_private.offered_tools(tool_groups) t);

  v_params := gateledger_private.parse_body(body) -> 'params';
  v_name := coalesce(v_params ->> 'name', '');
  v_arguments := coalesce(nullif(v_params -> 'arguments', 'null'), '{}');

  if not v_offered ? v_name then
    select * into v_tool from gateledger_private.tools t where t.name = v_name;
    if found then
      perform gateledger_private.fail('forbidden', format('This connection is not offered %s.', v_name),
        format('It needs ?tool_groups=%s and a key with the %s scope.', v_tool.tool_group,
          gateledger_private.function_scope(v_tool.function)));
    end if;
    perform gateledger_private.fail('not_found', format('There is no tool %s.', gateledger_private.quoted(v_name)),
      gateledger_private.did_you_mean(v_name, array(select jsonb_object_keys(v_offered))));
  elsif jsonb_typeof(v_arguments) <> 'object' then
    perform gateledger_private.fail('invalid_argument', format('arguments is a JSON %s.', jsonb_typeof(v_arguments)),
      'Send an object.');
  end if;

  return gateledger_private.bind_call(
    (select f from gateledger_private.agent_functions f where f.name = v_offered ->> v_name), v_arguments);
end
$$;

comment on function gateledger_app.admit_tool_call is
  'Checks a tools/call message and gives the call to make. It reads the raw body, so numbers keep every digit.';
