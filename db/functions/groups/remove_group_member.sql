create or replace function gateledger.remove_group_member(group_name text, person text)
returns void
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_group text :=
    gateledger_private.name_key(gateledger_private.checked_text('group_name', group_name, 200, required => true));
  v_person_id bigint :=
    gateledger_private.person_id(gateledger_private.checked_text('person', person, 200, required => true));
begin
  delete from gateledger_private.group_members m where m.group_name = v_group and m.person_id = v_person_id;
  if not found then
    perform gateledger_private.fail('not_found',
      format('%s is not in the group %s.', gateledger_private.quoted(person), gateledger_private.quoted(group_name)),
      '"gateledger group list" shows who is.');
  end if;
end
$$;

comment on function gateledger.remove_group_member is
  'Takes a person out of a group. Their votes on open threads and their standing approvals no longer count for it.

  group_name: The group.
  person: The person to remove.
  returns: Nothing.';
