create or replace function gateledger_app.people_page(token text)
returns jsonb
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_viewer jsonb := gateledger_app.viewer(token);
begin
  perform gateledger_private.signed_in_admin();
  return v_viewer || jsonb_build_object(
    'people', array(select to_jsonb(p) from gateledger.people p order by lower(p.name)),
    'members', array(select to_jsonb(m) from gateledger.group_members m order by m.group_name, lower(m.person))
  );
end
$$;

comment on function gateledger_app.people_page is 'The people and their groups, for a signed-in admin.';
