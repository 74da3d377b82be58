-- Adding, resetting and disabling people, and making them admins.

create or replace function gateledger_private.name_key(name text)
returns text
language sql immutable parallel safe
-- Normalising a run of accents takes quadratic time, and cannot be cancelled. No stored name is nearly this long.
return gateledger_private.fold(
  regexp_replace(normalize(left(gateledger_private.trimmed(name), 1000), nfkc), '\s+', ' ', 'g')
);

comment on function gateledger_private.name_key is
  'A person''s name as it is compared, so that "Reviewer" is not a second "reviewer".';

create or replace function gateledger_private.checked_name(argument text, value text)
returns text
language plpgsql stable
set standard_conforming_strings = on
as $$
declare
  v_name text := gateledger_private.checked_text(argument, value, 200, required => true);
begin
  if v_name ~ '[\t\n]' or v_name ~ gateledger_private.invisible_pattern() then
    perform gateledger_private.fail('invalid_argument',
      format('The name %s holds an invisible character.', gateledger_private.quoted(v_name)), 'Type it again without.');
  end if;
  return v_name;
end
$$;

comment on function gateledger_private.checked_name is
  'The name of a new person or group, which must not look like another and differ from it unseen.';

create or replace function gateledger_private.person_id(name text)
returns bigint
language plpgsql stable
as $$
declare
  v_id bigint := (
    select p.id from gateledger_private.people p where p.name_key = (select gateledger_private.name_key(person_id.name))
  );
begin
  if v_id is null then
    perform gateledger_private.fail('not_found', format('Nobody is named %s.', gateledger_private.quoted(name)),
      gateledger_private.did_you_mean(coalesce(name, ''), array(select p.name from gateledger_private.people p)));
  end if;
  return v_id;
end
$$;

comment on function gateledger_private.person_id is 'The id of the person with this name, in any letter case.';

create or replace function gateledger.disable_person(name text)
returns void
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_id bigint := gateledger_private.person_id(name);
begin
  update gateledger_private.people
  set disabled_at = now(), password_recipe = null, password_digest = null, link_digest = null, link_expires_at = null
  where id = v_id;
  delete from gateledger_private.sign_ins where person_id = v_id;
end
$$;

comment on function gateledger.disable_person is
  'Ends a person''s sessions, password and link, and revokes the keys that they own. Their notes and reviews stay.

  name: The person to disable.
  returns: Nothing.';

create or replace function gateledger.reset_person(name text)
returns text
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_id bigint := gateledger_private.person_id(name);
  v_link text := 'gll_' || gateledger_private.random_hex(32);
begin
  update gateledger_private.people p
  set disabled_at = null, password_recipe = null, password_digest = null,
    link_digest = gateledger_private.secret_digest(v_link), link_expires_at = now() + interval '72 hours'
  where p.id = v_id;
  delete from gateledger_private.sign_ins s where s.person_id = v_id;
  return v_link;
end
$$;

comment on function gateledger.reset_person is
  'Ends a person''s sessions and password, enables them, and returns a token that sets a password once at
  /password/{token} within three days.

  name: The person to reset.
  returns: The token of the link that sets their password.';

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
  admin: Whether they may also manage people and groups in the browser.
  returns: The token of the link that sets their password.';

create or replace function gateledger_private.lock_admins()
returns void
language sql volatile
begin atomic
  select from gateledger_private.people p where p.admin order by p.id for no key update;
end;

comment on function gateledger_private.lock_admins is
  'Makes changes to admins take turns, so that two cannot remove each other at once and leave none.';

create or replace function gateledger.set_admin(name text, admin boolean)
returns void
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_id bigint := gateledger_private.person_id(name);
begin
  if set_admin.admin is null then
    perform gateledger_private.fail('invalid_argument', 'admin is null.', 'Give true or false.');
  end if;

  perform gateledger_private.lock_admins();
  if not set_admin.admin
    and array(select p.id from gateledger_private.people p where p.admin and p.disabled_at is null) = array[v_id]
  then
    perform gateledger_private.fail('invalid_argument',
      format('%s is the only admin.', gateledger_private.quoted(name)), 'Make someone else an admin first.');
  end if;
  update gateledger_private.people p set admin = set_admin.admin where p.id = v_id and p.admin <> set_admin.admin;
end
$$;

comment on function gateledger.set_admin is
  'Makes a person an admin, or unmakes one. The last admin who is not disabled stays one. It is safe to repeat.

  name: The person.
  admin: Whether they may manage people and groups in the browser.
  returns: Nothing.';

create or replace function gateledger_app.manage_person(action text, name text, admin boolean)
returns text
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_admin gateledger_private.people := gateledger_private.signed_in_admin();
  v_action text :=
    gateledger_private.checked_choice('action', action, '{add,reset,enable,disable,promote,demote}', required => true);
  v_person gateledger_private.people;
begin
  if v_action = 'add' then
    return gateledger.add_person(name, admin);
  end if;

  perform gateledger_private.lock_admins();
  -- Asked again, since another admin may have removed this one during the wait.
  perform gateledger_private.signed_in_admin();
  select * into v_person from gateledger_private.people p
  where p.id = gateledger_private.person_id(manage_person.name) for no key update;

  if v_person.id = v_admin.id then
    perform gateledger_private.fail('invalid_argument', 'That would lock you out.',
      'Ask another admin, or use "gateledger person".');
  elsif v_action in ('reset', 'promote') and v_person.disabled_at is not null then
    perform gateledger_private.fail('invalid_argument', format('%s is disabled.', v_person.name),
      'Nothing was changed. Enable them first, if they should sign in again.');
  elsif v_action = 'enable' and v_person.disabled_at is null then
    perform gateledger_private.fail('invalid_argument', format('%s is not disabled.', v_person.name),
      'Nothing was changed.');
  end if;

  if v_action in ('reset', 'enable') then
    return gateledger.reset_person(name);
  elsif v_action = 'disable' then
    perform gateledger.disable_person(name);
  else
    perform gateledger.set_admin(name, v_action = 'promote');
  end if;
  return null;
end
$$;

comment on function gateledger_app.manage_person is
  'A signed-in admin changes a person. Adding, resetting and enabling give the token of a one-time link.';
