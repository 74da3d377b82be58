create or replace function gateledger_private.refuse_change()
returns trigger
language plpgsql
set search_path = pg_catalog, pg_temp
as $$
begin
  perform gateledger_private.fail('append_only',
    format('%s is append-only: %s is refused.', tg_table_name, tg_op),
    'Record a correction as a new row instead.');
  return null;
end
$$;

comment on function gateledger_private.refuse_change is 'Keeps a table append-only.';

create or replace trigger gate_decisions_no_truncate
before truncate on gateledger_private.gate_decisions
for each statement execute function gateledger_private.refuse_change();
alter table gateledger_private.gate_decisions enable always trigger gate_decisions_no_truncate;

create or replace trigger gate_decision_feedbacks_append_only
before update or delete or truncate on gateledger_private.gate_decision_feedbacks
for each statement execute function gateledger_private.refuse_change();
alter table gateledger_private.gate_decision_feedbacks enable always trigger gate_decision_feedbacks_append_only;

create or replace trigger policy_versions_append_only
before update or delete or truncate on gateledger_private.policy_versions
for each statement execute function gateledger_private.refuse_change();
alter table gateledger_private.policy_versions enable always trigger policy_versions_append_only;

create or replace trigger approval_requests_append_only
before update or delete or truncate on gateledger_private.approval_requests
for each statement execute function gateledger_private.refuse_change();
alter table gateledger_private.approval_requests enable always trigger approval_requests_append_only;

create or replace trigger task_events_append_only
before update or delete or truncate on gateledger_private.task_events
for each statement execute function gateledger_private.refuse_change();
alter table gateledger_private.task_events enable always trigger task_events_append_only;

create or replace trigger reviews_append_only
before update or delete or truncate on gateledger_private.reviews
for each statement execute function gateledger_private.refuse_change();
alter table gateledger_private.reviews enable always trigger reviews_append_only;

create or replace trigger token_uses_append_only
before update or delete or truncate on gateledger_private.token_uses
for each statement execute function gateledger_private.refuse_change();
alter table gateledger_private.token_uses enable always trigger token_uses_append_only;
