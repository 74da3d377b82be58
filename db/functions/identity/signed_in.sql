-- Which person is calling.

create or replace function gateledger_private.presented_person()
returns gateledger_private.people
language plpgsql stable
as $$
declare
  v_person gateledger_private.people;
begin
  select p.* into v_person
  from gateledger_private.sign_ins s
  join gateledger_private.people p on p.id = s.person_id
  where s.digest = (select gateledger_private.secret_digest(current_setting('gateledger.credential', true)))
    and s.expires_at > statement_timestamp()
    and p.disabled_at is null;

  if not found then
    perform gateledger_private.fail('unauthenticated', 'Nobody is signed in, or the sign-in has ended.',
      'Sign in at /login. An API key or a database login is not a person.');
  end if;
  return v_person;
end
$$;

comment on function gateledger_private.presented_person is 'The person whose live sign-in this transaction presented.';

create or replace function gateledger_private.signed_in_person()
returns text
language sql stable
return (gateledger_private.presented_person()).name;

comment on function gateledger_private.signed_in_person is 'The name under which a note or a review is written.';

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
