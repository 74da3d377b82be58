create or replace function gateledger_app.admit_request(
  credential text, function_name text, body bytea, parameters text[], idempotency_keys text[]
)
returns gateledger_private.bound_call
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_function gateledger_private.agent_functions;
  v_parameters text[] := parameters;
  v_key text;
begin
  -- One statement admits a good request. Only a bad one pays for working out why.
  select f.* into v_function
  from gateledger_private.agent_functions f, gateledger_private.live_key(credential) k
  where f.name = 'gateledger.' || function_name and gateledger_private.has_scope(k.scopes, f.scope);

  perform gateledger_private.present(credential, 'api');
  if v_function.name is null then
    perform gateledger_private.presented_key();
    perform gateledger_private.caller(f.scope) from gateledger_private.agent_functions f
      where f.name = 'gateledger.' || function_name;
    perform gateledger_private.fail('not_found',
      format('No function open to agents is named %s.', gateledger_private.quoted(function_name)),
      '/openapi.json lists them.');
  end if;

  -- Some clients send the Idempotency-Key header on every POST, so only a function that takes it is given it.
  if idempotency_keys is not null and 'idempotency_key' = any (v_function.argument_names) then
    foreach v_key in array idempotency_keys loop
      v_parameters := v_parameters || array['idempotency_key', v_key];
    end loop;
  end if;
  return gateledger_private.bind_call(v_function, gateledger_private.request_arguments(body, v_parameters));
end
$$;

comment on function gateledger_app.admit_request is
  'Checks a REST request''s key, scope and arguments, and gives the call to make.';
