-- Reviews are append-only and sealed.

create or replace trigger reviews_append_only
before update or delete or truncate on gateledger_private.reviews
for each statement execute function gateledger_private.refuse_change();
alter table gateledger_private.reviews enable always trigger reviews_append_only;

create or replace trigger reviews_seal after insert on gateledger_private.reviews
for each row execute function gateledger_private.queue_for_sealing('review');
