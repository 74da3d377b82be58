-- The test for "readable" is written out, since a view's reader would need a grant on any function that it called.
create or replace view gateledger.gates as
select
  g.name, g.artifact_key, g.aliases, g.reserved,
  case
    when not g.reserved then true
    when presented.credential is null then
      pg_catalog.pg_has_role(presented.role, 'gateledger_admin', 'usage')
      or pg_catalog.pg_has_role(presented.role, pg_catalog.to_regrole('gateledger_auditor')::oid, 'usage') is true
      or pg_catalog.has_table_privilege(presented.role, 'gateledger_private.gate_decisions'::regclass, 'select')
    else exists (
      select from gateledger_private.api_keys k
      where k.digest = hashed.digest and k.revoked_at is null and 'audit' = any (k.scopes)
    ) or exists (
      select from gateledger_private.sign_ins s join gateledger_private.people p on p.id = s.person_id
      where s.digest = hashed.digest and s.expires_at > pg_catalog.statement_timestamp() and p.disabled_at is null
    )
  end as readable
from gateledger_private.gates g,
  (
    select nullif(pg_catalog.current_setting('gateledger.credential', true), ''),
      coalesce(nullif(pg_catalog.current_setting('role'), 'none')::name, session_user)
  ) presented (credential, role),
  lateral (select pg_catalog.sha256(pg_catalog.convert_to(presented.credential, 'UTF8'))) hashed (digest);

comment on view gateledger.gates is 'The registered gates, each with the entry key that holds its artifact.';
comment on column gateledger.gates.readable is
  'Whether you may read its decisions. Those of tool_call need an audit key, a sign-in, an auditor or an admin.';
