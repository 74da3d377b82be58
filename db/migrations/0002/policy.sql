create table gateledger_private.budgets (
  id uuid primary key,
  definition jsonb not null
);

create table gateledger_private.budget_tallies (
  id uuid primary key,
  locked_at timestamptz not null
);

create table gateledger_private.budget_entries (
  tally_id uuid not null,
  counts_until timestamptz not null,
  request_id bigint not null,
  budget_id uuid not null,
  amount numeric not null constraint budget_entries_amount_not_negative check (amount >= 0),
  running_total numeric not null,
  given_back_at timestamptz,
  primary key (tally_id, counts_until, request_id)
);

create index budget_entries_ended on gateledger_private.budget_entries (counts_until);
create index budget_entries_unspent on gateledger_private.budget_entries (tally_id, counts_until)
  where given_back_at is not null;
create index budget_entries_unspent_request on gateledger_private.budget_entries (request_id)
  where given_back_at is not null;

comment on table gateledger_private.budgets is
  'The budgets of the policy in force. The id is a digest of what one counts, so it outlives a change of its value.';
comment on table gateledger_private.budget_tallies is
  'A row to lock for each share of a budget, such as one order''s. Every change to its entries updates it first.';
comment on table gateledger_private.budget_entries is
  'What each permitted call adds to a tally, for as long as it counts. Derived.';
comment on column gateledger_private.budget_entries.running_total is
  'The sum of the tally''s entries up to this one, so that a window''s sum takes only its two ends.';
comment on column gateledger_private.budget_entries.given_back_at is
  'When an approval that is not spent lapses, or was withdrawn. Null for a call that was allowed, or has run.';
