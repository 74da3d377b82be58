create or replace function gateledger_app.manage_group(action text, group_name text, person text)
returns void
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
begin
  perform gateledger_private.signed_in_admin();
  if gateledger_private.checked_choice('action', action, '{add,remove}', required => true) = 'add' then
    perform gateledger.add_group_member(group_name, person);
  else
    perform gateledger.remove_group_member(group_name, person);
  end if;
end
$$;

comment on function gateledger_app.manage_group is 'A signed-in admin adds a person to a group, or removes them.';
