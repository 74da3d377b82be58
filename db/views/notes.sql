create or replace view gateledger.notes as
select id, gate_decision_id as decision_id, verdict, note, received_at, author, channel, recorded_at
from gateledger_private.gate_decision_feedbacks;

comment on view gateledger.notes is
  'People''s notes. Channel web_ui is a signed-in person; imported was copied from a file and is unverified.';
