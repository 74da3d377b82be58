create or replace function gateledger_app.rest_call(
  credential text, method text, function_name text, parameters text[], accept text, prefer text, profile text,
  range text, body bytea, idempotency_keys text[], pages_url text, out status integer, out response text
)
language plpgsql volatile
set search_path = pg_catalog, pg_temp
as $$
declare
  v_wants record;
  v_call gateledger_private.bound_call;
  v_result jsonb;
  v_detail text;
  v_hint text;
begin
  v_wants := gateledger_app.rest_headers(accept, prefer, profile);
  perform gateledger_app.check_rpc(method, function_name, parameters, v_wants.counted, range);
  v_call := gateledger_app.admit_request(credential, function_name, body, parameters, idempotency_keys);
  if v_call.warnings <> '{}' then
    raise sqlstate 'PG100' using
      message = 'The function does not take all of these arguments.', detail = array_to_string(v_call.warnings, ' ');
  end if;

  v_result := gateledger_app.add_review_url(gateledger_app.call_function(v_call.function, v_call.arguments), pages_url);
  if v_wants.single and jsonb_typeof(v_result) = 'array' then
    perform gateledger_app.require_one_row(jsonb_array_length(v_result));
    v_result := v_result -> 0;
  end if;

  status := 200;
  -- A client that looks only for an error must not run the tool. Raising one would undo the record of the refusal.
  if v_result -> 'valid' = 'false' then
    status := 403;
    v_result := jsonb_build_object(
      'code', 'GL205', 'message', 'The token does not permit this call.', 'details', v_result -> 'reason', 'hint', null
    ) || v_result;
  end if;
  response := coalesce(v_result, 'null');
exception when others then
  get stacked diagnostics v_detail = pg_exception_detail, v_hint = pg_exception_hint;
  select e.status, e.response into status, response
  from gateledger_app.rest_error(sqlstate, sqlerrm, v_detail, v_hint) e;
  if status is null then
    raise;
  end if;
end
$$;

comment on function gateledger_app.rest_call is
  'One request to /rest/v1/rpc/{function}. It is no definer, so the call runs with the server login''s own privileges.';
