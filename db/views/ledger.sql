-- The ledger, as its readers see it.

create or replace view gateledger.gates as
select
  g.name, g.artifact_key, g.aliases, g.reserved,
  not g.reserved or (select gateledger_private.current_sight() is not null) as readable
from gateledger_private.gates g;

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

create or replace function gateledger_private.superseded_by(surface text, gate text, id bigint)
returns bigint[]
language plpgsql stable parallel safe security definer
set search_path = pg_catalog, pg_temp
as $$
begin
  return array(
    select s.superseded_by from gateledger_private.superseded s
    where (s.surface, s.gate, s.id) = (superseded_by.surface, superseded_by.gate, superseded_by.id)
  );
end
$$;

comment on function gateledger_private.superseded_by is
  'What a correction gives way to, if anything. As a function, it is not planned again with each query of decisions.';

-- A reader's own condition may run before this view's, so a hidden row's words are blanked as well. A security barrier
-- would do both, but would make every "order by … limit" read the whole ledger.
create or replace view gateledger.decisions as
select
  d.id, d.gate, d.surface, d.artifact_url, d.producing_session_url, d.decided_at, d.decision,
  case when d.gate <> 'tool_call' or pg_catalog.jsonb_build_object('owner', d.owner, 'requirements', d.requirements)
      @> any ((select gateledger_private.current_sight())::jsonb[])
    then d.title
  end as title,
  d.writing_session_id, d.recorded_by, d.recorded_via, d.recorded_at, d.corrects_id,
  coalesce(
    (
      select array_agg(later.id order by later.id) from gateledger_private.gate_decisions later
      where later.corrects_id = d.id
    ),
    case when d.corrects_id is null then '{}' else gateledger_private.superseded_by(d.surface, d.gate, d.id) end
  ) as corrected_by,
  d.source_key,
  case when d.gate <> 'tool_call' or pg_catalog.jsonb_build_object('owner', d.owner, 'requirements', d.requirements)
      @> any ((select gateledger_private.current_sight())::jsonb[])
    then d.payload
  end as payload,
  case when d.is_retraction then d.corrects_id end as retracts_id,
  exists (
    select from gateledger_private.gate_decisions later where later.corrects_id = d.id and later.is_retraction
  ) as retracted
from gateledger_private.gate_decisions d
where d.gate <> 'tool_call' or pg_catalog.jsonb_build_object('owner', d.owner, 'requirements', d.requirements)
  @> any ((select gateledger_private.current_sight())::jsonb[]);

comment on view gateledger.decisions is
  'Every decision that you may read, with its whole entry in payload.';

create or replace view gateledger.notes with (security_barrier) as
select id, gate_decision_id as decision_id, verdict, note, received_at, author, channel, recorded_at
from gateledger_private.gate_decision_feedbacks f
where exists (select from gateledger.decisions d where d.id = f.gate_decision_id);

comment on view gateledger.notes is
  'People''s notes. Channel web_ui is a signed-in person; imported was copied from a file and is unverified.';
