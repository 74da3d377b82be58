create or replace function gateledger_private.key_steps(place text, key text)
returns text[]
language plpgsql stable
as $$
begin
  if key ~ '^[.[:space:]]|[.[:space:]]$|[.][.]' then
    perform gateledger_private.policy_fault(place,
      format('the key %s is not a dotted path', gateledger_private.quoted(key)), 'Write it as in customer.note.');
  end if;
  return string_to_array(key, '.', '*');
end
$$;

comment on function gateledger_private.key_steps is
  'A dotted key as its steps. A * becomes a null step: the members of a list.';
