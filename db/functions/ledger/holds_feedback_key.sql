create or replace function gateledger_private.holds_feedback_key(value jsonb)
returns boolean
language plpgsql immutable strict parallel safe
as $$
declare
  -- A key in plain ASCII has to spell "fee", which spares nearly every entry the costly test.
  v_suspects jsonb := jsonb_path_query_array(value,
    'strict $.** ? (@.type() == "object").keyvalue().key '
    '? (@ like_regex "[^ -~]|[fF][^a-zA-Z0-9]*[eE][^a-zA-Z0-9]*[eE]")');
begin
  if v_suspects = '[]' then
    return false;
  end if;
  return exists (select from jsonb_array_elements_text(v_suspects) key where gateledger_private.is_feedback_key(key));
end
$$;

comment on function gateledger_private.holds_feedback_key is 'Whether scrub would drop anything from this value.';
