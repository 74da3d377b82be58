create or replace function gateledger_private.openapi_operation(
  method text, path text, function oid, created boolean, waits boolean
)
returns jsonb
language plpgsql stable
set standard_conforming_strings = on
as $$
declare
  v_name text := (select proname from pg_proc where oid = function);
  v_is_rpc boolean := starts_with(path, '/rpc/');
  v_arguments jsonb := gateledger_private.arguments_schema(function, flat_filters => not v_is_rpc);
  v_in_path text[] := array(select hit[1] from regexp_matches(path, '\{(\w+)\}', 'g') hit);
  v_success jsonb := jsonb_build_object('description', 'The result.', 'content', jsonb_build_object(
    'application/json', jsonb_build_object('schema', gateledger_private.result_schema(function))
  ));
begin
  return jsonb_strip_nulls(jsonb_build_object(
    'operationId', case when v_is_rpc then 'rpc_' else '' end || v_name,
    'tags', array[case when v_is_rpc then 'rpc' else 'rest' end],
    'description', format('%s Needs the %s scope.', gateledger_private.function_summary(function),
      gateledger_private.function_scope(function)),
    'parameters', array(
      select jsonb_build_object(
        'name', key, 'in', case when key = any (v_in_path) then 'path' else 'query' end,
        'required', key = any (v_in_path) or v_arguments -> 'required' ? key,
        'description', value -> 'description'
      ) || case value ->> 'type'
        when 'object' then jsonb_build_object('content',
          jsonb_build_object('application/json', jsonb_build_object('schema', value - 'description')))
        when 'array' then jsonb_build_object('schema', value - 'description', 'explode', false)
        else jsonb_build_object('schema', value - 'description')
      end
      from jsonb_each(v_arguments -> 'properties') where method = 'get' or key = any (v_in_path)
      union all
      select '{"name": "Idempotency-Key", "in": "header", "schema": {"type": "string"}}'
      where v_arguments -> 'properties' ? 'idempotency_key'
      union all
      select '{"name": "wait", "in": "query", "schema": {"type": "number", "minimum": 0, "maximum": 25},
        "description": "Seconds to hold the answer while it is pending_review."}'
      where waits
    ),
    'requestBody', case when method = 'post' then jsonb_build_object('content', jsonb_build_object(
      'application/json', jsonb_build_object('schema', v_arguments || jsonb_build_object(
        'properties', (v_arguments -> 'properties') - v_in_path, 'required', (v_arguments -> 'required') - v_in_path
      ))
    )) end,
    'responses', jsonb_build_object(
      '200', v_success,
      '201', case when created then v_success end,
      '403', case when v_name = 'validate_approval' then
        '{"description": "Not valid, with the reason; or a key without the scope.", "content": {"application/json": {
          "schema": {"anyOf": [{"$ref": "#/components/schemas/NotValid"}, {"$ref": "#/components/schemas/Error"}]}
        }}}'::jsonb
      end,
      'default', '{"$ref": "#/components/responses/Refusal"}'::jsonb
    )
  ));
end
$$;

comment on function gateledger_private.openapi_operation is
  'One route in OpenAPI, from its function''s signature and comment.';

create or replace function gateledger_app.openapi(version text, routes jsonb)
returns jsonb
language plpgsql stable security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_paths jsonb;
begin
  with functions as (
    select oid, proname from pg_proc
    where pronamespace = 'gateledger'::regnamespace and gateledger_private.function_scope(oid) is not null
  ), operations as (
    select lower(r.method) as method, replace(r.path, ':path}', '}') as path, f.oid, r.created, r.waits
    from jsonb_to_recordset(routes) r (method text, path text, function text, created boolean, waits boolean)
    join functions f on f.proname = r.function
    union all
    select 'post', '/rpc/' || proname, oid, false, false from functions
  ), paths as (
    select path, jsonb_object_agg(method,
      gateledger_private.openapi_operation(method, path, oid, created, waits)) as item
    from operations group by path
  )
  select jsonb_object_agg(path, item) into v_paths from paths;

  return jsonb_build_object(
    'openapi', '3.1.0',
    'info', jsonb_build_object('title', 'gateledger', 'version', version,
      'description', 'The record and the gate for what AI agents are allowed to do.'),
    'security', '[{"apiKey": []}, {"bearer": []}]'::jsonb,
    'paths', v_paths || '{"/health": {"get": {"operationId": "health", "security": [], "responses": {
      "200": {"description": "The database answers.",
        "content": {"application/json": {"schema": {"$ref": "#/components/schemas/health"}}}},
      "default": {"$ref": "#/components/responses/Refusal"}}}}}',
    'components', jsonb_build_object(
      'schemas', (select jsonb_object_agg(name, schema) from gateledger_private.result_schemas),
      'responses', '{"Refusal": {"description": "A refusal, with a stable code.",
        "content": {"application/json": {"schema": {"$ref": "#/components/schemas/Error"}}}}}'::jsonb,
      'securitySchemes', '{"apiKey": {"type": "apiKey", "in": "header", "name": "X-API-Key"},
        "bearer": {"type": "http", "scheme": "bearer"}}'::jsonb
    )
  );
end
$$;

comment on function gateledger_app.openapi is
  'The OpenAPI document for the server''s route table and every /rpc function.';
