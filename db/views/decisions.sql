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
