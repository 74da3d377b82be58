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
