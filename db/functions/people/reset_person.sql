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
