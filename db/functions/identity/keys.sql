-- Making, rotating and revoking API keys.

create or replace function gateledger_private.live_key_id(name text)
returns bigint
language plpgsql stable
as $$
declare
  v_id bigint := (
    select k.id from gateledger_private.api_keys k
    where k.name = gateledger_private.trimmed(live_key_id.name) and k.revoked_at is null
  );
begin
  if v_id is null then
    perform gateledger_private.fail('not_found', format('No live key is named %s.', gateledger_private.quoted(name)),
      gateledger_private.did_you_mean(name,
        array(select k.name from gateledger_private.api_keys k where k.revoked_at is null)));
  end if;
  return v_id;
end
$$;

comment on function gateledger_private.live_key_id is 'The id of the unrevoked key with this name.';

create or replace function gateledger_private.checked_owner(name text)
returns text
language plpgsql volatile
as $$
declare
  v_person gateledger_private.people;
begin
  if name is null then
    return null;
  end if;
  -- The lock makes a disabling wait for the key, which it then revokes.
  select * into strict v_person from gateledger_private.people p
  where p.id = (select gateledger_private.person_id(checked_owner.name)) for share;
  if v_person.disabled_at is not null then
    perform gateledger_private.fail('invalid_argument',
      format('%s is disabled, and cannot own a key.', gateledger_private.quoted(v_person.name)),
      '"gateledger person reset" enables them.');
  end if;
  return v_person.name;
end
$$;

comment on function gateledger_private.checked_owner is 'The name, as it is stored, of a person who may own a key.';

create or replace function gateledger.create_key(name text, scopes text[], owner text default null)
returns text
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_name text := gateledger_private.checked_text('name', name, 200, required => true);
  v_scopes text[] := array(select distinct lower(btrim(scope)) from unnest(scopes) scope order by 1);
  v_owner text := gateledger_private.checked_owner(owner);
  v_key text := 'glk_' || gateledger_private.random_hex(32);
begin
  insert into gateledger_private.api_keys (name, scopes, digest, owner)
  values (v_name, v_scopes, gateledger_private.secret_digest(v_key), v_owner);
  return v_key;
exception
  when unique_violation then
    perform gateledger_private.fail('already_exists',
      format('A key named %s exists.', gateledger_private.quoted(v_name)),
      'Choose another name, or rotate that key.');
    return null;
  when check_violation then
    perform gateledger_private.fail('invalid_argument',
      format('%s is not a list of scopes.', gateledger_private.quoted(array_to_string(scopes, ','))),
      'Give one or more of read, record, request and audit.');
    return null;
end
$$;

comment on function gateledger.create_key is
  'Makes an API key and returns it. Only its hash is stored, so it cannot be shown again.

  name: What the ledger will show as recorded_by.
  scopes: Any of read, record, request and audit. Record and audit include read.
  owner: The person whose agent it is. A key with no owner is a service.
  returns: The key, which starts with glk_.';

create or replace function gateledger.set_key_owner(name text, owner text)
returns void
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_id bigint := gateledger_private.live_key_id(name);
  v_owner text := gateledger_private.checked_owner(owner);
begin
  update gateledger_private.api_keys k set owner = v_owner where k.id = v_id and k.owner is distinct from v_owner;
end
$$;

comment on function gateledger.set_key_owner is
  'Says whose agent a key is. A change ends its open threads, tokens and standing approvals. Each earlier request keeps
  the owner that it had.

  name: The key.
  owner: The person, or null to make it a service.
  returns: Nothing.';

create or replace function gateledger.rotate_key(name text)
returns text
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_id bigint := gateledger_private.live_key_id(name);
  v_key text := 'glk_' || gateledger_private.random_hex(32);
begin
  update gateledger_private.api_keys
  set digest = gateledger_private.secret_digest(v_key), rotated_at = now()
  where id = v_id;
  return v_key;
end
$$;

comment on function gateledger.rotate_key is
  'Replaces a key''s secret and returns the new one. Its tasks, tokens and idempotency keys stay with it.

  name: The key to rotate.
  returns: The new key.';

create or replace function gateledger.revoke_key(name text)
returns void
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_id bigint := gateledger_private.live_key_id(name);
begin
  update gateledger_private.api_keys set revoked_at = now() where id = v_id;
end
$$;

comment on function gateledger.revoke_key is
  'Ends a key for good. What it recorded stays.

  name: The key to revoke.
  returns: Nothing.';
