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
