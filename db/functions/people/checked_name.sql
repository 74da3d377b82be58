create or replace function gateledger_private.checked_name(argument text, value text)
returns text
language plpgsql stable
set standard_conforming_strings = on
as $$
declare
  v_name text := gateledger_private.checked_text(argument, value, 200, required => true);
begin
  if v_name ~ '[\t\n]' or v_name ~ gateledger_private.invisible_pattern() then
    perform gateledger_private.fail('invalid_argument',
      format('The name %s holds an invisible character.', gateledger_private.quoted(v_name)), 'Type it again without.');
  end if;
  return v_name;
end
$$;

comment on function gateledger_private.checked_name is
  'The name of a new person or group, which must not look like another and differ from it unseen.';
