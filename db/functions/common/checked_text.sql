create or replace function gateledger_private.checked_text(
  name text, value text, max_length integer, required boolean default false
)
returns text
language plpgsql stable
as $$
declare
  v_value text := gateledger_private.trimmed(value);
begin
  if v_value is null and required then
    perform gateledger_private.fail('invalid_argument', format('%s is required.', name), 'It cannot be blank.');
  elsif length(v_value) > max_length then
    perform gateledger_private.fail('invalid_argument',
      format('%s has %s characters, and the limit is %s.', name, length(v_value), max_length), 'Shorten it.');
  end if;
  return v_value;
end
$$;

comment on function gateledger_private.checked_text is
  'A text argument, trimmed and within its limit. Blank gives null.';
