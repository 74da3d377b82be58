create or replace function gateledger_private.checked_choice(
  name text, value text, choices text[], required boolean default false
)
returns text
language plpgsql stable
as $$
declare
  v_value text := lower(gateledger_private.checked_text(name, value, 200, required) collate "C");
begin
  if v_value collate "C" <> all (choices) then
    perform gateledger_private.fail('invalid_argument', format('%s is %s.', name, gateledger_private.quoted(value)),
      format('Give one of %s.', array_to_string(choices, ', ')));
  end if;
  return v_value;
end
$$;

comment on function gateledger_private.checked_choice is
  'An argument that is one of a few words, in any letter case. Blank gives null.';
