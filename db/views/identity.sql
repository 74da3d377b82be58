-- Keys, people and groups, without their secrets.

create or replace view gateledger.keys as
select id, name, scopes, created_at, rotated_at, revoked_at, owner from gateledger_private.api_keys;

comment on view gateledger.keys is 'The API keys, without their secrets.';

create or replace view gateledger.people as
select
  name,
  admin,
  case
    when disabled_at is not null then 'disabled'
    when password_digest is not null then 'active'
    when link_expires_at > pg_catalog.now() then 'invited'
    else 'link expired'
  end as status,
  created_at
from gateledger_private.people;

comment on view gateledger.people is
  'The people who may sign in, without their secrets. An admin may also manage people in the browser.';

create or replace view gateledger.group_members as
select m.group_name, p.name as person, shown.status, m.added_at
from gateledger_private.group_members m
join gateledger_private.people p on p.id = m.person_id
join gateledger.people shown on shown.name = p.name;

comment on view gateledger.group_members is
  'Who is in each group that policy can name as reviewers. A disabled member stays listed, and does not count.';

create or replace view gateledger_private.eligible_reviewers (group_name, name, name_key, since, admin) as
select m.group_name, p.name, p.name_key, greatest(m.added_at, d.disabled_at, '-infinity'), p.admin
from gateledger_private.people p
left join gateledger_private.disablings d on d.person_id = p.id
cross join lateral (
  select g.group_name, g.added_at from gateledger_private.group_members g where g.person_id = p.id
  union all
  select null, null
) m
where p.disabled_at is null;

comment on view gateledger_private.eligible_reviewers is
  'Whose votes count for each group, and from when. Under the null group is everyone who is not disabled.';
