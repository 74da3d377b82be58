-- The triggers of notes and outcomes.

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

-- Notes are append-only and sealed.

create or replace trigger gate_decision_feedbacks_append_only
before update or delete or truncate on gateledger_private.gate_decision_feedbacks
for each statement execute function gateledger_private.refuse_change();
alter table gateledger_private.gate_decision_feedbacks enable always trigger gate_decision_feedbacks_append_only;

create or replace trigger gate_decision_feedbacks_seal after insert on gateledger_private.gate_decision_feedbacks
for each row execute function gateledger_private.queue_for_sealing('note');

-- Outcomes are append-only and sealed.

create or replace trigger outcomes_append_only
before update or delete or truncate on gateledger_private.outcomes
for each statement execute function gateledger_private.refuse_change();
alter table gateledger_private.outcomes enable always trigger outcomes_append_only;

create or replace trigger outcomes_seal after insert on gateledger_private.outcomes
for each row execute function gateledger_private.queue_for_sealing('outcome');
