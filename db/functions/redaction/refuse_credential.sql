create or replace function gateledger_private.refuse_credential(name text, value text)
returns void
language plpgsql stable
as $$
begin
  if gateledger_private.without_credentials(value) <> value then
    perform gateledger_private.fail('invalid_argument', format('%s holds what looks like a credential.', name),
      'Those are kept out of the record, and a name cannot be redacted. Give another.');
  end if;
end
$$;

comment on function gateledger_private.refuse_credential is
  'Refuses a name that holds a credential. Rows are found by their names, so a marker cannot stand in one.';
