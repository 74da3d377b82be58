-- JSON Schemas, from functions' signatures and comments.

create or replace function gateledger_private.function_summary(function oid)
returns text
language sql stable strict parallel safe
return regexp_replace(split_part(obj_description(function, 'pg_proc'), e'\n\n', 1), '\n +', ' ', 'g');

comment on function gateledger_private.function_summary is 'The first paragraph of a function''s comment.';

create or replace function gateledger_private.json_type(type text)
returns text
language sql immutable strict parallel safe
return case type
  when 'text' then 'string'
  when 'integer' then 'integer'
  when 'bigint' then 'integer'
  when 'boolean' then 'boolean'
  when 'jsonb' then 'object'
  when 'text[]' then 'array'
end;

comment on function gateledger_private.json_type is
  'JSON Schema''s name for each type that a function open to agents may take or return. Any other gives null.';

create or replace function gateledger_private.arguments_schema(function oid, flat_filters boolean)
returns jsonb
language sql stable strict
begin atomic
  with filters as (
    select name, jsonb_strip_nulls(jsonb_build_object(
      'type', json_type, 'description', description, 'maxLength', case json_type when 'string' then max_length end
    )) as schema
    from gateledger_private.filter_fields,
      lateral (select case when type in ('boolean', 'object') then type else 'string' end) spelt (json_type)
    where list = 'ledger'
  ), properties as (
    select a.name, a.required, jsonb_strip_nulls(jsonb_build_object(
      'type', gateledger_private.json_type(a.type),
      'items', case a.type when 'text[]' then '{"type": "string"}'::jsonb end,
      'description', a.description,
      'default', case when a.default_value ~ '^([0-9]+|true|false)$' then a.default_value::jsonb end,
      'enum', case a.name when 'risk_level' then array['low', 'medium', 'high', 'critical'] end,
      'minLength', case when a.required and a.type = 'text' then 1 end,
      'properties', case a.name when 'filters' then (select jsonb_object_agg(name, schema) from filters) end
    )) as schema
    from gateledger_private.api_arguments a
    where a.function = arguments_schema.function
  ), offered as (
    select * from properties where not (flat_filters and name = 'filters')
    union all
    select name, false, schema from filters
    where flat_filters and exists (select from properties where name = 'filters')
  )
  select jsonb_build_object(
    'type', 'object',
    'properties', coalesce(jsonb_object_agg(name, schema), '{}'),
    'required', coalesce(jsonb_agg(name) filter (where required), '[]')
  ) from offered;
end;

comment on function gateledger_private.arguments_schema is
  'A function''s arguments as a JSON Schema, for tools and OpenAPI alike.';

create or replace function gateledger_private.result_schema(function oid)
returns jsonb
language plpgsql stable strict
as $$
declare
  v_function pg_proc := (select p from pg_proc p where p.oid = function);
  v_type text := gateledger_private.json_type(v_function.prorettype::regtype::text);
begin
  if exists (select from gateledger_private.result_schemas s where s.name = v_function.proname) then
    return jsonb_build_object('$ref', '#/components/schemas/' || v_function.proname);
  end if;
  return case v_type when 'object' then '{}' else jsonb_build_object('type', array[v_type, 'null']) end;
end
$$;

comment on function gateledger_private.result_schema is
  'The JSON Schema of a function''s result: the one in result_schemas, or else what its signature says.';
