create or replace function gateledger_private.json_changes(before jsonb, after jsonb)
returns jsonb
language sql immutable parallel safe
begin atomic
  with recursive differing (path, old_value, new_value) as (
    select array[]::text[], before, after
    union all
    select path || key, old_value -> key, new_value -> key
    from differing,
      jsonb_object_keys(case
        when jsonb_typeof(old_value) = 'object' and jsonb_typeof(new_value) = 'object' then old_value || new_value
      end) key
    where old_value -> key is distinct from new_value -> key
  )
  -- Values are given as JSON text, so that an absent one (null) differs from JSON's null.
  select coalesce(jsonb_agg(jsonb_build_object(
    'path', array_to_string(path, '.'), 'before', old_value::text, 'after', new_value::text
  ) order by path), '[]')
  from differing
  where (jsonb_typeof(old_value), jsonb_typeof(new_value)) is distinct from ('object', 'object');
end;

comment on function gateledger_private.json_changes is
  'Each place where two objects differ, with the value before and after.';
