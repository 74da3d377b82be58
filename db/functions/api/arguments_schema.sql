create or replace function gateledger_private.arguments_schema(function oid, flat_filters boolean)
returns jsonb
language sql stable strict
begin atomic
  with filters as (
    select name, jsonb_strip_nulls(jsonb_build_object(
      'type', type, 'description', description, 'maxLength', case type when 'string' then max_length end
    )) as schema
    from gateledger_private.filter_fields
  ), properties as (
    select a.name, a.required, gateledger_private.type_schema(a.type) || jsonb_strip_nulls(jsonb_build_object(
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
