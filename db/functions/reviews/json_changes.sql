create or replace function gateledger_private.json_changes(
  before gateledger_private.approval_requests, after gateledger_private.approval_requests
)
returns text
language sql stable parallel safe
begin atomic
  with recursive differing (path, old_value, new_value, is_opened) as (
    values
      (array['payload'], before.payload, after.payload, true),
      (array['subject'], to_jsonb(before.subject), to_jsonb(after.subject), false),
      (array['tool_name'], to_jsonb(before.tool_name), to_jsonb(after.tool_name), false)
    union all
    select path || key, was.value, is_now.value,
      -- Every change inside would repeat the path, so an object under a long one is given whole.
      (jsonb_typeof(was.value), jsonb_typeof(is_now.value)) is not distinct from ('object', 'object')
        and length(array_to_string(path || key, '.')) <= 200
    from differing,
      jsonb_each(case when is_opened then old_value end) was
      full join jsonb_each(case when is_opened then new_value end) is_now using (key)
    where was.value is distinct from is_now.value
  )
  -- Values are given as JSON text, so that an absent one (null) differs from JSON's null.
  select coalesce(json_agg(json_build_object(
    'path', array_to_string(path, '.'), 'before', old_value::text, 'after', new_value::text
  ) order by path)::text, '[]')
  from differing
  where not is_opened and old_value is distinct from new_value;
end;

comment on function gateledger_private.json_changes is
  'As JSON text, each place where two proposals differ, with the value before and after.';
