-- backfill_policy.sql counts every budget again.
alter table gateledger_private.budget_entries drop column given_back_at;
drop index gateledger_private.budget_entries_ended;
create index budget_entries_ended on gateledger_private.budget_entries (pg_catalog.timezone('UTC', counts_until));

create table gateledger_private.budget_holds (
  tally_id uuid not null,
  lapses_at timestamptz not null,
  request_id bigint not null,
  budget_id uuid not null,
  amount numeric not null constraint budget_holds_amount_not_negative check (amount >= 0),
  primary key (tally_id, lapses_at, request_id)
);

create index budget_holds_request on gateledger_private.budget_holds (request_id);

comment on table gateledger_private.budget_holds is
  'What each unspent approval holds of a tally, however short its window. Spending turns it into an entry. Derived.';
