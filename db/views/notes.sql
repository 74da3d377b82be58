create or replace view gateledger.notes with (security_barrier) as
select id, gate_decision_id as decision_id, verdict, note, received_at, author, channel, recorded_at
from gateledger_private.gate_decision_feedbacks f
where exists (select from gateledger.decisions d where d.id = f.gate_decision_id);

comment on view gateledger.notes is
  'People''s notes. Channel web_ui is a signed-in person; imported was copied from a file and is unverified.';
