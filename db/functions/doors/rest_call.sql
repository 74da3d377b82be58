-- Calling a function the PostgREST way, and describing the views in OpenAPI.

create or replace function gateledger_app.check_rpc(
  method text, function_name text, parameters text[], counted boolean, range text
)
returns void
language plpgsql stable security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_writes boolean :=
    (select not f.reads_only from gateledger_private.agent_functions f where f.name = 'gateledger.' || function_name);
  v_unsupported text := case
    when method = 'POST' and parameters <> '{}' then 'the parameter ' || gateledger_private.quoted(parameters[1])
    when counted then 'count=exact'
    when range is not null then 'a Range'
  end;
begin
  if method not in ('GET', 'HEAD', 'POST') or (v_writes and method <> 'POST') then
    raise sqlstate 'PG101' using
      message = format('%s cannot be called with %s.', gateledger_private.quoted(function_name), method),
      hint = 'Use POST. GET is for a function that only reads.';
  elsif v_unsupported is not null then
    raise sqlstate 'PG100' using
      message = format('A function''s result is returned whole, so %s is not supported here.', v_unsupported),
      hint = 'Filter, page and count a view instead. A POST takes its arguments in the body.';
  end if;
end
$$;

comment on function gateledger_app.check_rpc is 'Refuses what /rest/v1/rpc would otherwise have to ignore.';

create or replace function gateledger_app.rest_call(
  credential text, method text, function_name text, parameters text[], accept text, prefer text, profile text,
  range text, body bytea, idempotency_keys text[], pages_url text, out status integer, out response text
)
language plpgsql volatile
set search_path = pg_catalog, pg_temp
as $$
declare
  v_wants record;
  v_call gateledger_app.bound_call;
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

create or replace function gateledger_private.view_operation(view oid)
returns jsonb
language sql stable
begin atomic
  with columns as (
    select a.attnum, a.attname, format_type(a.atttypid, null) as type, col_description(view, a.attnum) as comment, case
      when t.typcategory = 'A' then '["array", "null"]'
      when t.typcategory = 'B' then '["boolean", "null"]'
      when t.typcategory = 'N' then '["number", "null"]'
      when t.typcategory in ('S', 'D') or t.typname = 'uuid' then '["string", "null"]'
    end::jsonb as json_type
    from pg_attribute a join pg_type t on t.oid = a.atttypid
    where a.attrelid = view and a.attnum > 0
  ), row_schema as (
    select jsonb_build_object('type', 'object', 'properties', jsonb_object_agg(
      attname, jsonb_build_object('type', json_type, 'description', concat_ws(': ', type, comment))
    )) as schema
    from columns
  ), parameters (position, name, place, description) as (
    values
      (-7, 'select', 'query', 'Columns, with aliases and JSON paths: id,why:payload->>reason.'),
      (-6, 'order', 'query', 'For example id.desc.'),
      (-5, 'limit', 'query', 'At most 1000 rows are returned.'),
      (-4, 'offset', 'query', 'How many rows to skip.'),
      (-3, 'or', 'query', 'For example (id.eq.1,id.gt.5).'),
      (-2, 'Range', 'header', 'For example 0-24.'),
      (-1, 'Prefer', 'header', 'count=exact puts the total in Content-Range.')
    union all
    select attnum, attname::text, 'query', format('A filter on this %s, like eq.VALUE or not.is.null.', type)
    from columns
  ), success as (
    select jsonb_build_object('description', 'The rows. Content-Range says which they are.', 'content',
      jsonb_build_object(
        'application/json', jsonb_build_object('schema', jsonb_build_object('type', 'array', 'items', schema)),
        'application/vnd.pgrst.object+json', jsonb_build_object('schema', schema))) as response
    from row_schema
  )
  select jsonb_strip_nulls(jsonb_build_object(
    'operationId', 'view_' || c.relname,
    'tags', array['views'],
    'description', format('%s Scopes that read it: %s.', obj_description(view, 'pg_class'),
      array_to_string(gateledger_private.view_scopes(view), ', ')),
    'parameters', array(
      select jsonb_build_object('name', name, 'in', place, 'description', description, 'schema',
        jsonb_build_object('type', 'string'))
      from parameters order by position
    ),
    'responses', jsonb_build_object(
      '200', success.response,
      '206', success.response || '{"description": "Some of the rows that were counted."}',
      'default', '{"description": "A refusal, in PostgREST''s form.", "content": {"application/json": {"schema": {
        "type": "object", "required": ["code", "message", "details", "hint"]}}}}'::jsonb
    )
  ))
  from pg_class c, success where c.oid = view;
end;

comment on function gateledger_private.view_operation is 'Reading one view, in OpenAPI, from its columns and comments.';

create or replace function gateledger_app.view_paths()
returns jsonb
language plpgsql stable security definer
set search_path = pg_catalog, pg_temp
as $$
begin
  return (
    select jsonb_object_agg('/rest/v1/' || c.relname,
      jsonb_build_object('get', gateledger_private.view_operation(c.oid)))
    from pg_class c
    where c.relnamespace = 'gateledger'::regnamespace and c.relkind = 'v'
      and gateledger_private.view_scopes(c.oid) <> '{}'
  );
end
$$;

comment on function gateledger_app.view_paths is 'OpenAPI''s paths for the views that some key may read.';
