create or replace function gateledger.add_group_member(group_name text, person text)
returns void
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_group text := gateledger_private.checked_name('group_name', group_name);
  v_person_id bigint :=
    gateledger_private.person_id(gateledger_private.checked_text('person', person, 200, required => true));
begin
  insert into gateledger_private.group_members (group_name, person_id)
  values (gateledger_private.checked_text('group_name', gateledger_private.name_key(v_group), 200), v_person_id)
  on conflict do nothing;
end
$$;

comment on function gateledger.add_group_member is
  'Puts a person in a group of reviewers, which need not exist yet. It is safe to repeat.

  group_name: The name that policy gives as reviewers, in any letter case. At most 200 characters.
  person: The person to add.
  returns: Nothing.';
