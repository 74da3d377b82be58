create or replace view gateledger.decisions as
select
  d.id, d.gate, d.surface, d.artifact_url, d.producing_session_url, d.decided_at, d.decision, d.title,
  d.writing_session_id, d.recorded_by, d.recorded_via, d.recorded_at, d.corrects_id,
  array(
    select later.id from gateledger_private.gate_decisions later
    where later.corrects_id = d.id order by later.id
  ) as corrected_by,
  d.source_key, d.payload,
  case when d.is_retraction then d.corrects_id end as retracts_id,
  exists (
    select from gateledger_private.gate_decisions later where later.corrects_id = d.id and later.is_retraction
  ) as retracted
from gateledger_private.gate_decisions d;

comment on view gateledger.decisions is 'Every decision in the ledger, with its whole entry in payload.';
