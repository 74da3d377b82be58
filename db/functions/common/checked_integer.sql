create or replace function gateledger_private.checked_integer(
  name text, value bigint, least_value bigint, greatest_value bigint
)
returns bigint
language plpgsql stable
as $$
begin
  if value not between least_value and greatest_value then
    perform gateledger_private.fail('invalid_argument', format('%s is %s, which is out of range.', name, value),
      format('Give a number from %s to %s.', least_value, greatest_value));
  end if;
  return value;
end
$$;

comment on function gateledger_private.checked_integer is 'A whole-number argument within its range. Null stays null.';
