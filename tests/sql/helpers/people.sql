-- Makes the person if need be, presents a live session for the rest of the transaction, and returns its token.
create function tap.sign_in(name text) returns text
language plpgsql security definer
as $$
begin
  insert into gateledger_private.people (name, name_key) values (name, gateledger_private.name_key(name)) on conflict do nothing;
  perform gateledger_private.present(gateledger_private.open_sign_in(p.id), 'web')
  from gateledger_private.people p where p.name_key = gateledger_private.name_key(sign_in.name);
  return current_setting('gateledger.credential');
end
$$;
