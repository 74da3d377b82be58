create or replace function gateledger_private.unknown_name_warnings(given jsonb, known text[])
returns text[]
language plpgsql stable
as $$
begin
  if given - known = '{}' then
    return array[]::text[];
  end if;
  return array(
    select format('The parameter %s is unknown, and was ignored. %s',
      gateledger_private.quoted(name, 60), gateledger_private.did_you_mean(name, known))
    from jsonb_object_keys(given - known) name
    limit 5
  );
end
$$;

comment on function gateledger_private.unknown_name_warnings is
  'A warning for each of the first few names that mean nothing.';
