-- Decisions and notes are append-only and sealed. guard_decision.sql has the rule for a decision's rows.

create or replace trigger gate_decisions_no_truncate
before truncate on gateledger_private.gate_decisions
for each statement execute function gateledger_private.refuse_change();
alter table gateledger_private.gate_decisions enable always trigger gate_decisions_no_truncate;

create or replace trigger gate_decisions_seal after insert on gateledger_private.gate_decisions
for each row execute function gateledger_private.queue_for_sealing('decision');

create or replace trigger gate_decision_feedbacks_append_only
before update or delete or truncate on gateledger_private.gate_decision_feedbacks
for each statement execute function gateledger_private.refuse_change();
alter table gateledger_private.gate_decision_feedbacks enable always trigger gate_decision_feedbacks_append_only;

create or replace trigger gate_decision_feedbacks_seal after insert on gateledger_private.gate_decision_feedbacks
for each row execute function gateledger_private.queue_for_sealing('note');
