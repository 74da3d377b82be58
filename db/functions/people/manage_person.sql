create or replace function gateledger_app.manage_person(action text, name text, admin boolean)
returns text
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_admin gateledger_private.people := gateledger_private.signed_in_admin();
  v_action text := gateledger_private.checked_choice('action', action, '{add,reset,disable}', required => true);
begin
  if v_action = 'add' then
    return gateledger.add_person(name, admin);
  elsif gateledger_private.name_key(name) = v_admin.name_key then
    perform gateledger_private.fail('invalid_argument', 'That would lock you out.',
      'Ask another admin, or use "gateledger person".');
  elsif v_action = 'reset' then
    return gateledger.reset_person(name);
  end if;
  perform gateledger.disable_person(name);
  return null;
end
$$;

comment on function gateledger_app.manage_person is
  'A signed-in admin adds, resets or disables a person. The first two give the token of a one-time link.';
