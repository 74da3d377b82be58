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
