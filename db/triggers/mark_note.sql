create or replace function gateledger_private.mark_note()
returns trigger
language plpgsql
set search_path = pg_catalog, pg_temp
as $$
begin
  insert into gateledger_private.decision_marks (gate, surface, decision_id, decision, kind, source_id, received_at)
  select d.gate, d.surface, d.id, d.decision, 'note', new.id, new.received_at
  from gateledger_private.gate_decisions d where d.id = new.gate_decision_id;
  return null;
end
$$;

comment on function gateledger_private.mark_note is 'Files a new note under its decision''s surface.';

create or replace trigger gate_decision_feedbacks_mark
after insert on gateledger_private.gate_decision_feedbacks
for each row execute function gateledger_private.mark_note();
alter table gateledger_private.gate_decision_feedbacks enable trigger gate_decision_feedbacks_mark;
