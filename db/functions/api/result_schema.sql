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
