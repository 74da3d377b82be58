create or replace function gateledger_private.holds_feedback_key(value jsonb)
returns boolean
language plpgsql immutable strict parallel safe
set standard_conforming_strings = on
as $$
begin
  -- Keys are read off the printed value: a JSON path would copy each object once for every level above it.
  return exists (
    select
    from (
      select split_part(unnest(string_to_array(gateledger_private.masked_json(value) collate "C", '": ')), '"', -1)
    ) printed (key)
    where case
      -- A key in plain ASCII has to spell "fee", which spares nearly every key the costly test.
      when key ~ '[^ -~]|\\|[fF][^a-zA-Z0-9]*[eE][^a-zA-Z0-9]*[eE]'
      then gateledger_private.is_feedback_key(('"' || key || '"')::jsonb #>> '{}')
    end
  );
end
$$;

comment on function gateledger_private.holds_feedback_key is 'Whether scrub would drop anything from this value.';
