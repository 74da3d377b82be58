create or replace function gateledger_private.people_page(token text, action text default null, name text default null, admin boolean default false)
returns jsonb
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_viewer jsonb := gateledger_private.viewer(token);
  v_person gateledger_private.people := gateledger_private.presented_person();
  v_link text;
begin
  if not v_person.admin then
    perform gateledger_private.fail('forbidden', 'Only an admin manages people.', 'Ask one of them.');
  elsif action in ('reset', 'disable') and gateledger_private.name_key(name) = v_person.name_key then
    perform gateledger_private.fail('invalid_argument', 'That would lock you out.', 'Ask another admin, or use "gateledger person".');
  elsif action = 'add' then
    v_link := gateledger.add_person(name, admin);
  elsif action = 'reset' then
    v_link := gateledger.reset_person(name);
  elsif action = 'disable' then
    perform gateledger.disable_person(name);
  elsif action is not null then
    perform gateledger_private.fail('invalid_argument', format('action is %s.', gateledger_private.quoted(action)), 'Give add, reset or disable.');
  end if;

  return v_viewer || jsonb_build_object('link', v_link, 'people', array(select to_jsonb(p) from gateledger.people p order by lower(p.name)));
end
$$;

comment on function gateledger_private.people_page is 'The people, for a signed-in admin, after an action on one of them if one is given.';
