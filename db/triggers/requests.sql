-- The gate's record is append-only but for erasing, and sealed.

create or replace trigger approval_requests_append_only
before update or delete on gateledger_private.approval_requests
for each row execute function gateledger_private.guard_contents('request');
alter table gateledger_private.approval_requests enable always trigger approval_requests_append_only;

create or replace trigger approval_requests_no_truncate before truncate on gateledger_private.approval_requests
for each statement execute function gateledger_private.refuse_change();
alter table gateledger_private.approval_requests enable always trigger approval_requests_no_truncate;

create or replace trigger approval_requests_seal after insert on gateledger_private.approval_requests
for each row execute function gateledger_private.queue_for_sealing('request');

create or replace trigger task_events_append_only
before update or delete on gateledger_private.task_events
for each row execute function gateledger_private.guard_contents('event');
alter table gateledger_private.task_events enable always trigger task_events_append_only;

create or replace trigger task_events_no_truncate before truncate on gateledger_private.task_events
for each statement execute function gateledger_private.refuse_change();
alter table gateledger_private.task_events enable always trigger task_events_no_truncate;

create or replace trigger task_events_seal after insert on gateledger_private.task_events
for each row execute function gateledger_private.queue_for_sealing('event');

create or replace trigger token_uses_append_only
before update or delete on gateledger_private.token_uses
for each row execute function gateledger_private.guard_contents('token_use');
alter table gateledger_private.token_uses enable always trigger token_uses_append_only;

create or replace trigger token_uses_no_truncate before truncate on gateledger_private.token_uses
for each statement execute function gateledger_private.refuse_change();
alter table gateledger_private.token_uses enable always trigger token_uses_no_truncate;

create or replace trigger token_uses_seal after insert on gateledger_private.token_uses
for each row execute function gateledger_private.queue_for_sealing('token_use');

create or replace trigger reviews_append_only
before update or delete on gateledger_private.reviews
for each row execute function gateledger_private.guard_contents('review');
alter table gateledger_private.reviews enable always trigger reviews_append_only;

create or replace trigger reviews_no_truncate before truncate on gateledger_private.reviews
for each statement execute function gateledger_private.refuse_change();
alter table gateledger_private.reviews enable always trigger reviews_no_truncate;

create or replace trigger reviews_seal after insert on gateledger_private.reviews
for each row execute function gateledger_private.queue_for_sealing('review');
