create or replace function gateledger_private.log_person()
returns trigger
language plpgsql
set search_path = pg_catalog, pg_temp
as $$
declare
  v_person gateledger_private.people := coalesce(new, old);
  v_had_no_way_in boolean := num_nonnulls(old.password_digest, old.link_digest, old.disabled_at) = 0;
  v_has_new_link boolean := new.link_digest is not null and new.link_digest is distinct from old.link_digest;
  v_action text := case
    when tg_op = 'INSERT' then 'person.added'
    when tg_op = 'DELETE' then 'person.deleted'
    when new.disabled_at is not null and old.disabled_at is null then 'person.disabled'
    when (new.name, new.admin) <> (old.name, old.admin) then 'person.changed'
    -- The first link is part of being added.
    when v_has_new_link and v_had_no_way_in then null
    when v_has_new_link then 'person.reset'
    when new.password_digest is distinct from old.password_digest then 'person.password_set'
    when new.disabled_at is null and old.disabled_at is not null then 'person.changed'
  end;
begin
  if v_action is not null then
    perform gateledger_private.log_admin_event(v_action, v_person.name, jsonb_build_object('admin', v_person.admin));
  end if;
  return null;
end
$$;

comment on function gateledger_private.log_person is 'Logs what was done to a person.';

create or replace trigger people_log after insert or update or delete on gateledger_private.people
for each row execute function gateledger_private.log_person();

create or replace function gateledger_private.log_group_member()
returns trigger
language plpgsql
set search_path = pg_catalog, pg_temp
as $$
begin
  -- An update, which only the owner can make, is a removal and an addition.
  perform gateledger_private.log_admin_event('group.member_removed', old.group_name, to_jsonb(named))
  from (select p.name as person from gateledger_private.people p where p.id = old.person_id) named;

  perform gateledger_private.log_admin_event('group.member_added', new.group_name, to_jsonb(named))
  from (select p.name as person from gateledger_private.people p where p.id = new.person_id) named;
  return null;
end
$$;

comment on function gateledger_private.log_group_member is 'Logs who joined or left a group.';

create or replace trigger group_members_log after insert or update or delete on gateledger_private.group_members
for each row execute function gateledger_private.log_group_member();
