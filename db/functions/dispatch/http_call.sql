create or replace function gateledger_app.http_call(
  credential text, function_name text, body bytea, parameters text[], idempotency_keys text[], created boolean,
  pages_url text default null, out status integer, out response text
)
language plpgsql volatile
set search_path = pg_catalog, pg_temp
as $$
declare
  v_call gateledger_private.bound_call;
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
