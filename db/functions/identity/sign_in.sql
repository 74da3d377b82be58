-- Passwords and sessions. The server hashes a password, and the database never sees one.

create or replace function gateledger_app.link_holder(link text)
returns text
language plpgsql stable security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_name text := (
    select p.name from gateledger_private.people p
    where p.link_digest = gateledger_private.secret_digest(link) and p.link_expires_at > now()
  );
begin
  if v_name is null then
    perform gateledger_private.fail('not_found', 'This link was used, was replaced or has expired.',
      'An admin can make a new one, on the People page or with "gateledger person reset".');
  end if;
  return v_name;
end
$$;

comment on function gateledger_app.link_holder is 'Whose password a one-time link sets. Asking does not spend it.';

create or replace function gateledger_app.set_password(link text, recipe jsonb, hash bytea)
returns text
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_name text;
begin
  -- Of two uses at once, the second waits here, and then finds the link gone.
  perform from gateledger_private.people p where p.link_digest = gateledger_private.secret_digest(link) for update;
  v_name := gateledger_app.link_holder(link);

  update gateledger_private.people p
  set password_recipe = recipe, password_digest = sha256(hash), link_digest = null, link_expires_at = null
  where p.name = v_name;
  delete from gateledger_private.sign_in_failures f
  where f.name_digest = gateledger_private.secret_digest(gateledger_private.name_key(v_name));
  return v_name;
end
$$;

comment on function gateledger_app.set_password is
  'Spends a one-time link on a password''s Argon2 hash, and returns the person''s name.';

create or replace function gateledger_private.check_throttle(name text, address text)
returns void
language plpgsql stable
as $$
declare
  v_key text := gateledger_private.name_key(gateledger_private.checked_text('name', name, 200, required => true));
begin
  -- The wider bound is higher, so that one stranger cannot lock a person out from everywhere.
  if (
    select count(*) filter (where f.address = check_throttle.address) >= 10 or count(*) >= 100
    from gateledger_private.sign_in_failures f
    where f.name_digest = (select gateledger_private.secret_digest(v_key))
      and f.failed_at > now() - interval '15 minutes'
  ) then
    perform gateledger_private.fail('too_many', 'There were too many wrong passwords for this name.',
      'Wait 15 minutes, or ask an admin for a new link.');
  end if;
end
$$;

comment on function gateledger_private.check_throttle is
  'Refuses a name that failed 10 times from this address, or 100 times in all, within 15 minutes.';

create or replace function gateledger_app.password_recipe(name text, address text)
returns jsonb
language plpgsql stable security definer
set search_path = pg_catalog, pg_temp
as $$
begin
  -- Checked here as well, so that a throttled attempt costs the server no hashing.
  perform gateledger_private.check_throttle(name, address);
  return (select p.password_recipe from gateledger_private.people p
    where p.name_key = (select gateledger_private.name_key(password_recipe.name)));
end
$$;

comment on function gateledger_app.password_recipe is
  'How to derive the hash that sign_in wants, or null when this name has no password.';

create or replace function gateledger_private.open_sign_in(person_id bigint)
returns text
language plpgsql volatile
as $$
declare
  v_token text := 'gls_' || gateledger_private.random_hex(32);
begin
  delete from gateledger_private.sign_ins s where s.person_id = open_sign_in.person_id and s.expires_at <= now();
  insert into gateledger_private.sign_ins (digest, person_id, expires_at)
  values (gateledger_private.secret_digest(v_token), open_sign_in.person_id, now() + interval '24 hours');
  return v_token;
end
$$;

comment on function gateledger_private.open_sign_in is
  'Starts a day''s session for a person who has proved who they are, and returns its token.';

create or replace function gateledger_app.sign_in(name text, hash bytea, address text)
returns text
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_key text := gateledger_private.name_key(name);
  v_id bigint;
begin
  -- One attempt a name at a time, or a burst of guesses would all pass the throttle together.
  perform pg_advisory_xact_lock(hashtextextended('gateledger.sign_in:' || v_key, 0));
  perform gateledger_private.check_throttle(name, address);

  -- The row lock makes a concurrent reset either come first or end this session too.
  select p.id into v_id from gateledger_private.people p
  where p.name_key = v_key and p.password_digest = sha256(hash) and p.disabled_at is null
  for share;

  if not found then
    delete from gateledger_private.sign_in_failures where ctid = any (array(
      select f.ctid from gateledger_private.sign_in_failures f
      where f.failed_at <= now() - interval '15 minutes' for update skip locked
    ));
    insert into gateledger_private.sign_in_failures (name_digest, address)
    values (gateledger_private.secret_digest(v_key), sign_in.address);
    return null;
  end if;

  delete from gateledger_private.sign_in_failures f
  where f.name_digest = (select gateledger_private.secret_digest(v_key)) and f.address = sign_in.address;
  return gateledger_private.open_sign_in(v_id);
end
$$;

comment on function gateledger_app.sign_in is
  'A session token for the right Argon2 hash. A wrong one gives null, since raising would undo the count of failures.';

create or replace function gateledger_app.sign_out(token text)
returns void
language sql volatile security definer
set search_path = pg_catalog, pg_temp
begin atomic
  delete from gateledger_private.sign_ins s where s.digest = gateledger_private.secret_digest(token);
end;

comment on function gateledger_app.sign_out is 'Ends one session.';

create or replace function gateledger_app.change_password(present_hash bytea, recipe jsonb, hash bytea, address text)
returns text
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_name text := gateledger_private.signed_in_person();
begin
  -- As a sign-in it is throttled, and its row lock keeps the update below from undoing a concurrent disable.
  if gateledger_app.sign_in(v_name, present_hash, address) is null then
    return null;
  end if;
  update gateledger_private.people p set password_recipe = recipe, password_digest = sha256(hash) where p.name = v_name;
  delete from gateledger_private.sign_ins s where s.person_id = gateledger_private.person_id(v_name);
  return gateledger_app.sign_in(v_name, hash, address);
end
$$;

comment on function gateledger_app.change_password is
  'Replaces the signed-in person''s password, ends their sessions and returns a new one. A wrong present password
  gives null.';
