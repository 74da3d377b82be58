-- The one rule of who sees which calls, with their events and verdicts. It is slow to plan, so queries read it
-- through current_sight.
create or replace view gateledger_private.sight as
select
  case
    when presented.credential is null then
      case
        when pg_catalog.pg_has_role(presented.role, 'gateledger_admin', 'usage')
          or pg_catalog.pg_has_role(presented.role, 'gateledger_auditor', 'usage')
          or pg_catalog.has_table_privilege(presented.role, 'gateledger_private.gate_decisions'::regclass, 'select')
        then everything.patterns
      end
    when exists (
      select from gateledger_private.api_keys k
      where k.digest = hashed.digest and k.revoked_at is null and 'audit' = any (k.scopes)
    ) then everything.patterns
    else (
      select case
        when p.admin or 'auditors' = any (joined.groups) then everything.patterns
        else array[
          '{"owner": null}', -- Every service's calls,
          pg_catalog.jsonb_build_object('owner', p.name), -- their own agents',
          '{"requirements": [{"reviewers": null}]}' -- those that want several people of any group,
        ] || array( -- and those that want one of their groups.
          select pg_catalog.jsonb_set('{"requirements": [{}]}', '{requirements,0,reviewers}', pg_catalog.to_jsonb(name))
          from pg_catalog.unnest(joined.groups) name
        )
      end
      from gateledger_private.sign_ins s
      join gateledger_private.people p on p.id = s.person_id
      cross join lateral (
        select array(select m.group_name from gateledger_private.group_members m where m.person_id = p.id)
      ) joined (groups)
      where s.digest = hashed.digest and s.expires_at > pg_catalog.statement_timestamp() and p.disabled_at is null
    )
  end as patterns
from (
    select nullif(pg_catalog.current_setting('gateledger.credential', true), ''),
      coalesce(nullif(pg_catalog.current_setting('role'), 'none')::name, session_user)
  ) presented (credential, role),
  lateral (select pg_catalog.sha256(pg_catalog.convert_to(presented.credential, 'UTF8')) offset 0) hashed (digest),
  (select array['{}'::jsonb]) everything (patterns);

comment on view gateledger_private.sight is
  'The caller sees a call whose {"owner", "requirements"} contains one of these patterns. Null if it reads no calls.';
