create or replace function gateledger_app.mcp_call(
  credential text, tool_groups text, session_id text, body bytea,
  out is_error boolean, out content text, out structured text, out wait integer
)
language plpgsql volatile
set search_path = pg_catalog, pg_temp
as $$
declare
  v_call gateledger_private.bound_call;
  v_result jsonb;
  v_hint text;
begin
  v_call := gateledger_app.admit_tool_call(credential, tool_groups, session_id, body);
  v_result := gateledger_app.call_function(v_call.function, v_call.arguments);

  v_result := jsonb_set(v_result, '{data}', gateledger_app.add_warnings(v_result -> 'data', v_call.warnings));
  is_error := coalesce(v_result #> '{data,valid}' = 'false', false);
  structured := v_result -> 'data';
  wait := coalesce((v_result ->> 'wait')::integer, 0);
  content := concat(
    (select string_agg('Warning: ' || warning || e'\n', '')
      from jsonb_array_elements_text(v_result #> '{data,warnings}') warning),
    v_result ->> 'text'
  );
exception when others then
  get stacked diagnostics v_hint = pg_exception_hint;
  select true, e.response ->> 'message', e.response::text into is_error, content, structured
  from gateledger_app.error_response(sqlstate, sqlerrm, v_hint) e;
  if structured is null then
    raise;
  end if;
end
$$;

comment on function gateledger_app.mcp_call is
  'One tool call, with the server login''s own privileges. A tool returns {"text", "data"}, and its warnings lead the text.';
