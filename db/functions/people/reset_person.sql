create or replace function gateledger.reset_person(name text)
returns text
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_link text := 'gll_' || gateledger_private.random_hex(32);
begin
  perform gateledger.disable_person(name);
  update gateledger_private.people p
  set disabled_at = null, link_digest = gateledger_private.secret_digest(v_link),
    link_expires_at = now() + interval '72 hours'
  where p.id = gateledger_private.person_id(reset_person.name);
  return v_link;
end
$$;

comment on function gateledger.reset_person is
  'Ends a person''s sessions and password, enables them, and returns a token that sets a password once at /password/{token} within three days.

  name: The person to reset.
  returns: The token of the link that sets their password.';
