-- JSON Schemas, from functions' signatures and comments.

create or replace function gateledger_private.function_summary(function oid)
returns text
language sql stable strict parallel safe
return regexp_replace(split_part(obj_description(function, 'pg_proc'), e'\n\n', 1), '\n +', ' ', 'g');

comment on function gateledger_private.function_summary is 'The first paragraph of a function''s comment.';

create or replace function gateledger_private.type_schema(type text)
returns jsonb
language plpgsql immutable strict parallel safe
as $$
begin
  if type like '%[]' then
    return jsonb_build_object('type', 'array', 'items', gateledger_private.type_schema(left(type, -2)));
  end if;
  return case
    when type in ('smallint', 'integer', 'bigint') then '{"type": "integer"}'
    when type in ('numeric', 'real', 'double precision') then '{"type": "number"}'
    when type = 'boolean' then '{"type": "boolean"}'
    when type in ('json', 'jsonb') then '{"type": "object"}'
    when type = 'date' then '{"type": "string", "format": "date"}'
    when type = 'timestamp with time zone' then '{"type": "string", "format": "date-time"}'
    when type = 'uuid' then '{"type": "string", "format": "uuid"}'
    else '{"type": "string"}'
  end::jsonb;
end
$$;

comment on function gateledger_private.type_schema is 'The JSON Schema of a value of a Postgres type.';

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

create or replace function gateledger_private.result_schema(function oid)
returns jsonb
language plpgsql stable strict
as $$
declare
  v_function pg_proc := (select p from pg_proc p where p.oid = function);
  v_schema jsonb;
begin
  if exists (select from gateledger_private.result_schemas s where s.name = v_function.proname) then
    return jsonb_build_object('$ref', '#/components/schemas/' || v_function.proname);
  end if;

  -- The result's columns: its OUT or TABLE arguments, else those of its row type, else one without a name.
  with outputs as (
    select a.name, a.type
    from unnest(v_function.proargnames, v_function.proallargtypes, v_function.proargmodes) a (name, type, mode)
    where a.mode in ('o', 'b', 't') and v_function.prorettype = 'record'::regtype
    union all
    select a.attname, a.atttypid from pg_type t join pg_attribute a on a.attrelid = t.typrelid
    where t.oid = v_function.prorettype and a.attnum > 0 and not a.attisdropped
  ), typed as (
    select c.name, case
      when c.type in ('json'::regtype, 'jsonb'::regtype) then '{}'
      when c.type = 'void'::regtype then '{"type": "null"}'
      else schema || jsonb_build_object('type', array[schema ->> 'type', 'null'])
    end as schema
    from (select * from outputs union all select null, v_function.prorettype where not exists (select from outputs)) c,
      gateledger_private.type_schema(c.type::regtype::text) schema
  )
  select coalesce(
    (select schema from typed where name is null),
    (select jsonb_build_object('type', 'object', 'properties', jsonb_object_agg(name, schema)) from typed)
  ) into v_schema;

  return case when v_function.proretset then jsonb_build_object('type', 'array', 'items', v_schema) else v_schema end;
end
$$;

comment on function gateledger_private.result_schema is
  'The JSON Schema of a function''s result: the one in result_schemas, or else what its signature says.';
