create or replace function gateledger_app.mcp_call(
  credential text, tool_groups text, session_id text, body bytea, pages_url text default null,
  out is_error boolean, out content text, out structured text, out wait integer, out known boolean
)
language plpgsql volatile
set search_path = pg_catalog, pg_temp
as $$
declare
  v_call gateledger_private.bound_call;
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
