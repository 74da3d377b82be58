-- Outcomes are append-only and sealed.

create or replace trigger outcomes_append_only
before update or delete or truncate on gateledger_private.outcomes
for each statement execute function gateledger_private.refuse_change();
alter table gateledger_private.outcomes enable always trigger outcomes_append_only;

create or replace trigger outcomes_seal after insert on gateledger_private.outcomes
for each row execute function gateledger_private.queue_for_sealing('outcome');
