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
