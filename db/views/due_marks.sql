create or replace view gateledger_private.due_marks as
select d.gate, d.surface, d.id as decision_id, d.decision, 'note' as kind, f.id as source_id, f.received_at
from gateledger_private.gate_decision_feedbacks f join gateledger_private.gate_decisions d on d.id = f.gate_decision_id
union all
select d.gate, d.surface, d.id, d.decision, 'correction', later.id, null
from gateledger_private.gate_decisions later join gateledger_private.gate_decisions d on d.id = later.corrects_id
union all
select d.gate, d.surface, d.id, d.decision, 'retraction', d.id, null
from gateledger_private.gate_decisions d where d.corrects_id is not null and d.is_retraction;

comment on view gateledger_private.due_marks is 'What decision_marks should hold, worked out from the record.';
