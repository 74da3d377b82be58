create table gateledger_private.policy_tools (
  name text not null,
  name_like text,
  patterns text[],
  default_action text,
  default_finding jsonb,
  keys text[],
  rules jsonb[] not null,
  budgets jsonb not null,
  requirement jsonb,
  settings jsonb not null,
  policy_version integer
-- A row is read for every request, so one that fits a page is kept whole.
) with (toast_tuple_target = 8160);

alter table gateledger_private.policy_tools replica identity full;

-- A hash index, because a name in a policy may be longer than a B-tree's entry.
create index policy_tools_name on gateledger_private.policy_tools using hash (name);
create index policy_tools_patterns on gateledger_private.policy_tools (policy_version) where name_like is not null;

-- The top is there before any policy is, so that an old snapshot always has a row to find changed.
insert into gateledger_private.policy_tools (name, name_like, rules, budgets, settings)
values ('', '%', '{}', '[]', '{}');

comment on table gateledger_private.policy_tools is
  'The policy in force, compiled: a row for each of its tables, and one with a blank name for its top. Derived.';
comment on column gateledger_private.policy_tools.name_like is 'A name with * as a LIKE pattern. Null for a plain one.';
comment on column gateledger_private.policy_tools.patterns is
  'For a plain name, the patterns that match it. Its settings include theirs, and those of the top.';
comment on column gateledger_private.policy_tools.default_action is
  'Null for the top, and for a table whose default and allow rules a narrower one has replaced.';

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
