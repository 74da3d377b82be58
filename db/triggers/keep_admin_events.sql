-- Acts of administration are append-only and sealed.

create or replace trigger admin_events_append_only
before update or delete or truncate on gateledger_private.admin_events
for each statement execute function gateledger_private.refuse_change();
alter table gateledger_private.admin_events enable always trigger admin_events_append_only;

create or replace trigger admin_events_seal after insert on gateledger_private.admin_events
for each row execute function gateledger_private.queue_for_sealing('admin_event');
