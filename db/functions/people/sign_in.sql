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
  where f.name_digest = gateledger_private.secret_digest(v_key) and f.address = sign_in.address;
  return gateledger_private.open_sign_in(v_id);
end
$$;

comment on function gateledger_app.sign_in is
  'A session token for the right Argon2 hash. A wrong one gives null, since raising would undo the count of failures.';
