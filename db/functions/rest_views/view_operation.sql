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
