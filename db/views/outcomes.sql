create or replace view gateledger.outcomes as
select
  id, gate, artifact_url, outcome, coalesce(occurred_at, recorded_at) as occurred_at, evidence_url, recorded_by,
  recorded_via, recorded_at
from gateledger_private.outcomes;

comment on view gateledger.outcomes is
  'What happened to artifacts after they were rated. Programs report these, so none is a person''s note.';
