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
