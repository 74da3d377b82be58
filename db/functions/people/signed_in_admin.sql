create or replace function gateledger_private.signed_in_admin()
returns gateledger_private.people
language plpgsql stable
as $$
declare
  v_person gateledger_private.people := gateledger_private.presented_person();
begin
  if not v_person.admin then
    perform gateledger_private.fail('forbidden', 'Only an admin manages people and sees the administration.',
      'Ask one of them.');
  end if;
  return v_person;
end
$$;

comment on function gateledger_private.signed_in_admin is 'The signed-in person, who must be an admin.';
