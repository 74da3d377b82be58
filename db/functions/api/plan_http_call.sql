create or replace function gateledger_private.plan_http_call(credential text, function_name text, body bytea, parameters text[])
returns gateledger_private.planned_call
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_function oid := to_regproc(format('gateledger.%I', function_name::name));
  v_scope text := gateledger_private.function_scope(v_function);
begin
  perform gateledger_private.present(credential, 'api');

  if v_scope is null then
    perform gateledger_private.presented_key();
    perform gateledger_private.fail('not_found',
      format('No function open to agents is named %s.', gateledger_private.quoted(function_name)), '/openapi.json lists them.');
  end if;
  perform gateledger_private.caller(v_scope);

  return gateledger_private.plan_call(v_function, gateledger_private.request_arguments(body, parameters));
end
$$;

comment on function gateledger_private.plan_http_call is 'Checks a request''s key, scope and arguments, and gives the statement to run.';
