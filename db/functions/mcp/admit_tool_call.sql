create or replace function gateledger_app.admit_tool_call(
  credential text, tool_groups text, session_id text, body bytea
)
returns gateledger_private.bound_call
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
