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
  where s.digest = gateledger_private.secret_digest(current_setting('gateledger.credential', true))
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
