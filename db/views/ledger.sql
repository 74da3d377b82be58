-- The ledger, as its readers see it.

-- The test for "readable" is written out, since a view's reader would need a grant on any function that it called.
create or replace view gateledger.gates as
select
  g.name, g.artifact_key, g.aliases, g.reserved,
  case
    when not g.reserved then true
    when presented.credential is null then
      pg_catalog.pg_has_role(presented.role, 'gateledger_admin', 'usage')
      or pg_catalog.pg_has_role(presented.role, 'gateledger_auditor', 'usage')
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

-- Worked out when it is read, so two corrections that race need no lock.
create or replace view gateledger_private.superseded as
select m.surface, m.gate, m.source_id as id, m.decision, newest.decision_id as superseded_by
from gateledger_private.decision_marks m, lateral (
  select later.decision_id from gateledger_private.decision_marks later
  where later.original_id = m.original_id and later.decision_id > m.decision_id
    and not exists (select from gateledger_private.gate_decisions d where d.corrects_id = later.decision_id offset 0)
  order by later.decision_id desc
  limit 1
) newest
where m.kind = 'replacement';

comment on view gateledger_private.superseded is
  'Corrections that give way to a later one of the same original, cited or not. Look one up by surface, gate and id.';

-- A reader's own condition may run before this view's, so a hidden row's words are blanked as well. A security barrier
-- would do both, but would make every "order by … limit" read the whole ledger.
create or replace view gateledger.decisions as
select
  d.id, d.gate, d.surface, d.artifact_url, d.producing_session_url, d.decided_at, d.decision,
  case when d.gate <> 'tool_call' or (select g.readable from gateledger.gates g where g.name = 'tool_call')
    then d.title
  end as title,
  d.writing_session_id, d.recorded_by, d.recorded_via, d.recorded_at, d.corrects_id,
  coalesce(
    (
      select array_agg(later.id order by later.id) from gateledger_private.gate_decisions later
      where later.corrects_id = d.id
    ),
    array(
      select s.superseded_by from gateledger_private.superseded s
      where (s.surface, s.gate, s.id) = (d.surface, d.gate, d.id)
    )
  ) as corrected_by,
  d.source_key,
  case when d.gate <> 'tool_call' or (select g.readable from gateledger.gates g where g.name = 'tool_call')
    then d.payload
  end as payload,
  case when d.is_retraction then d.corrects_id end as retracts_id,
  exists (
    select from gateledger_private.gate_decisions later where later.corrects_id = d.id and later.is_retraction
  ) as retracted
from gateledger_private.gate_decisions d
where d.gate <> 'tool_call' or (select g.readable from gateledger.gates g where g.name = 'tool_call');

comment on view gateledger.decisions is
  'Every decision of the gates that you may read, with its whole entry in payload.';

create or replace view gateledger.notes with (security_barrier) as
select id, gate_decision_id as decision_id, verdict, note, received_at, author, channel, recorded_at
from gateledger_private.gate_decision_feedbacks f
where exists (select from gateledger.decisions d where d.id = f.gate_decision_id);

comment on view gateledger.notes is
  'People''s notes. Channel web_ui is a signed-in person; imported was copied from a file and is unverified.';
