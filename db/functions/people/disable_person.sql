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
  'Ends a person''s sessions, password and link. Their notes and reviews stay.

  name: The person to disable.
  returns: Nothing.';
