-- Groups of reviewers, and what a requirement asks of them.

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

create or replace function gateledger_private.person_groups(person_id bigint)
returns text[]
language plpgsql stable
as $$
begin
  return array(
    select m.group_name from gateledger_private.group_members m where m.person_id = person_groups.person_id order by 1
  );
end
$$;

comment on function gateledger_private.person_groups is 'The groups that a person is in.';

create or replace function gateledger_private.merged_requirements(one jsonb, other jsonb)
returns jsonb
language plpgsql immutable parallel safe
as $$
begin
  if one is null and other is null then
    return null;
  end if;
  return (
    with strictest as (
      select gateledger_private.name_key(r.reviewers) as reviewers, max(coalesce(r.approvals, 1)) as approvals
      from jsonb_to_recordset(coalesce(one, '[]') || coalesce(other, '[]')) r (reviewers text, approvals integer)
      group by 1
    )
    select jsonb_agg(to_jsonb(s) order by s.reviewers) from strictest s
    -- "Any two people" adds nothing to "two from finance", and must not let outsiders answer.
    where s.reviewers is not null
      or s.approvals > (select coalesce(max(g.approvals), 1) from strictest g where g.reviewers is not null)
  );
end
$$;

comment on function gateledger_private.merged_requirements is
  'The shortest list of requirements that satisfies both of these, or null when any one person will do.';

create or replace function gateledger_private.may_answer(requirements jsonb, groups text[])
returns boolean
language sql stable parallel safe
return requirements is null or requirements @> '[{"reviewers": null}]'
  or jsonb_path_query_array(requirements, 'strict $[*].reviewers') ?| groups;

comment on function gateledger_private.may_answer is
  'Whether a person in these groups counts towards any of a thread''s merged requirements.';

create or replace function gateledger_private.owner_rule_counts(
  owner text, requirements jsonb, person text, is_admin boolean
)
returns boolean
language sql immutable parallel safe
return case
  when owner is null then true
  when requirements is null then person = owner or is_admin
  else person <> owner
end;

comment on function gateledger_private.owner_rule_counts is
  'Whether a vote can count, given whose agent asks. A call that needs no group or quorum is for its owner or an admin.
  Any other is for anyone but its owner.';

create or replace function gateledger_private.may_reject(
  owner text, requirements jsonb, person gateledger_private.people
)
returns boolean
language sql stable
return (person).name is not distinct from owner or (
  gateledger_private.owner_rule_counts(owner, requirements, (person).name, (person).admin)
  and gateledger_private.may_answer(requirements, gateledger_private.person_groups((person).id))
);

comment on function gateledger_private.may_reject is 'Whoever could approve a call may refuse it, as may its owner.';
