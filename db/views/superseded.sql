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
