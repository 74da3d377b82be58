create or replace function gateledger.add_person(name text, admin boolean default false)
returns text
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_name text := gateledger_private.checked_name('name', name);
begin
  insert into gateledger_private.people (name, name_key, admin)
  values (v_name, gateledger_private.name_key(v_name), coalesce(add_person.admin, false))
  on conflict on constraint people_name_unique do nothing;
  if not found then
    perform gateledger_private.fail('already_exists',
      format('A person named %s exists.', gateledger_private.quoted(v_name)),
      'Choose another name, or reset that person.');
  end if;
  return gateledger.reset_person(v_name);
end
$$;

comment on function gateledger.add_person is
  'Adds a person, and returns a token that sets their password once at /password/{token} within three days.

  name: What they sign in with, and what their notes and reviews will show.
  admin: Whether they may also add, reset and disable people in the browser.
  returns: The token of the link that sets their password.';
