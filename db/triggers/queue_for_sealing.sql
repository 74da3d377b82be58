create or replace function gateledger_private.queue_for_sealing()
returns trigger
language plpgsql
set search_path = pg_catalog, pg_temp
as $$
begin
  insert into gateledger_private.seal_queue (kind, row_id) values (tg_argv[0], new.id);
  return null;
end
$$;

comment on function gateledger_private.queue_for_sealing is
  'Queues a new row under the kind that the trigger names. The hashing is left to the sealer.';

-- Replacing a trigger also enables it again.
create or replace trigger gate_decisions_seal after insert on gateledger_private.gate_decisions
for each row execute function gateledger_private.queue_for_sealing('decision');

create or replace trigger gate_decision_feedbacks_seal after insert on gateledger_private.gate_decision_feedbacks
for each row execute function gateledger_private.queue_for_sealing('note');

create or replace trigger approval_requests_seal after insert on gateledger_private.approval_requests
for each row execute function gateledger_private.queue_for_sealing('request');

create or replace trigger task_events_seal after insert on gateledger_private.task_events
for each row execute function gateledger_private.queue_for_sealing('event');

create or replace trigger reviews_seal after insert on gateledger_private.reviews
for each row execute function gateledger_private.queue_for_sealing('review');

create or replace trigger token_uses_seal after insert on gateledger_private.token_uses
for each row execute function gateledger_private.queue_for_sealing('token_use');
