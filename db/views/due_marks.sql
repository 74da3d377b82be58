create or replace view gateledger_private.due_marks as
with recursive replacements as (
  select d.gate, d.surface, d.id, d.decision, original.id as original_id
  from gateledger_private.gate_decisions d
  join gateledger_private.gate_decisions original on original.id = d.corrects_id
  where original.corrects_id is null and d.is_retraction is null
  union all
  select d.gate, d.surface, d.id, d.decision, earlier.original_id
  from replacements earlier join gateledger_private.gate_decisions d on d.corrects_id = earlier.id
  where d.is_retraction is null
)
select d.gate, d.surface, d.id as decision_id, d.decision, 'note' as kind, f.id as source_id, f.received_at,
  null::bigint as original_id
from gateledger_private.gate_decision_feedbacks f join gateledger_private.gate_decisions d on d.id = f.gate_decision_id
union all
select d.gate, d.surface, d.id, d.decision, 'correction', later.id, null, null
from gateledger_private.gate_decisions later join gateledger_private.gate_decisions d on d.id = later.corrects_id
union all
select d.gate, d.surface, d.id, d.decision, 'retraction', d.id, null, null
from gateledger_private.gate_decisions d where d.corrects_id is not null and d.is_retraction
union all
select gate, surface, id, decision, 'replacement', id, null, original_id from replacements;

comment on view gateledger_private.due_marks is 'What decision_marks should hold, worked out from the record.';
