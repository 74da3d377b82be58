create or replace function gateledger_private.clip_json(value jsonb, max_length integer)
returns jsonb
language plpgsql immutable strict
as $$
begin
  return case jsonb_typeof(value)
    when 'string' then to_jsonb(gateledger_private.clip(value #>> '{}', max_length))
    when 'array' then to_jsonb(array(
      select gateledger_private.clip_json(item, max_length) from jsonb_array_elements(value) item
      limit greatest(max_length / 100, 1)
    ))
    when 'object' then (
      select coalesce(jsonb_object_agg(e.key, gateledger_private.clip_json(e.value, max_length)), '{}')
      from jsonb_each(value) e
    )
    else value
  end;
end
$$;

comment on function gateledger_private.clip_json is 'A value with its long strings and lists cut short.';
