create or replace function gateledger_private.json_changes(before jsonb, after jsonb)
returns jsonb
language sql immutable parallel safe
begin atomic
  with recursive differing (path, old_value, new_value, is_opened) as (
    select array[]::text[], before, after, true
    union all
    select path || key, old_value -> key, new_value -> key,
      -- Every change inside would repeat the path, so an object under a long one is given whole.
      (jsonb_typeof(old_value -> key), jsonb_typeof(new_value -> key)) is not distinct from ('object', 'object')
        and length(array_to_string(path || key, '.')) <= 200
    from differing, jsonb_object_keys(case when is_opened then old_value || new_value end) key
    where old_value -> key is distinct from new_value -> key
  )
  -- Values are given as JSON text, so that an absent one (null) differs from JSON's null.
  select coalesce(jsonb_agg(jsonb_build_object(
    'path', array_to_string(path, '.'), 'before', old_value::text, 'after', new_value::text
  ) order by path), '[]')
  from differing
  where not is_opened;
end;

comment on function gateledger_private.json_changes is
  'Each place where two objects differ, with the value before and after.';
