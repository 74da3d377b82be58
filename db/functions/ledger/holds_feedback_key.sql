create or replace function gateledger_private.holds_feedback_key(value jsonb)
returns boolean
language plpgsql immutable strict parallel safe
as $$
begin
  return exists (
    select from jsonb_path_query(value, 'strict $.** ? (@.type() == "object")') object, jsonb_object_keys(object) key
    where gateledger_private.is_feedback_key(key)
  );
end
$$;

comment on function gateledger_private.holds_feedback_key is 'Whether scrub would drop anything from this value.';
