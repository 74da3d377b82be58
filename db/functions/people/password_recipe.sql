create or replace function gateledger_app.password_recipe(name text, address text)
returns jsonb
language plpgsql stable security definer
set search_path = pg_catalog, pg_temp
as $$
begin
  -- Checked here as well, so that a throttled attempt costs the server no hashing.
  perform gateledger_private.check_throttle(name, address);
  return (select p.password_recipe from gateledger_private.people p
    where p.name_key = gateledger_private.name_key(password_recipe.name));
end
$$;

comment on function gateledger_app.password_recipe is
  'How to derive the hash that sign_in wants, or null when this name has no password.';
