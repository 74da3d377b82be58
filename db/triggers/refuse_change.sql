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
