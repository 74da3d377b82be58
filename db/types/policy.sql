-- The compiled form of a policy. It is code, not data: each new version makes it afresh from the sealed text.

create type gateledger_private.condition as (
  type text,
  address integer[],
  members integer,
  key text,
  steps text[],
  is_plain_key boolean,
  has_capitals boolean,
  is_optional boolean,
  is_negated boolean,
  needs_every boolean,
  permits boolean,
  longest integer,
  -- Each type uses a few of the rest.
  low numeric,
  high numeric,
  pattern text,
  relative_pattern text,
  folder_steps text[],
  heads text[],
  likes text[],
  path_likes bytea[],
  texts text[],
  choices jsonb,
  starts time,
  ends time,
  budget jsonb
);

comment on type gateledger_private.condition is
  'One test in a rule. There is no "not": that is pushed down to the tests of values, which are then negated.';
comment on column gateledger_private.condition.type is 'As it was written, or all or any, which join other conditions.';
comment on column gateledger_private.condition.address is
  'Where it is in its rule: {2,1} is the second member''s first.';
comment on column gateledger_private.condition.members is 'How many conditions an all or an any joins.';
comment on column gateledger_private.condition.steps is 'The key, cut at its dots. Null stands for a list''s members.';
comment on column gateledger_private.condition.needs_every is 'Whether each value of a list must pass, or only one.';
comment on column gateledger_private.condition.permits is
  'Whether a value that passes works towards permitting a call.';
comment on column gateledger_private.condition.path_likes is 'As bytes, on which LIKE takes a third of the time.';
comment on column gateledger_private.condition.longest is 'Values with more text than this are in doubt.';

create type gateledger_private.finding as (
  action text,
  reason text,
  message text,
  requirement jsonb,
  is_default boolean,
  doubted_key text,
  doubt text
);

comment on type gateledger_private.finding is
  'One thing that a policy says of a call. One of doubt has no reason, but the key that could not be read, and why.';

create type gateledger_private.rule as (
  action text,
  conditions gateledger_private.condition[],
  finding gateledger_private.finding,
  is_about_steps boolean,
  is_shared boolean
);

comment on type gateledger_private.rule is
  'A rule''s conditions, each all or any after its members, and what it finds.';

create table gateledger_private.policy_tools (
  name text not null,
  name_like text,
  rules gateledger_private.rule[] not null,
  step_rules gateledger_private.rule[] not null,
  default_finding gateledger_private.finding,
  keys text[],
  requirement jsonb,
  own_settings jsonb not null,
  policy_version integer,
  -- The rest hold for a tool whose narrowest table this is, and take in what wider tables say.
  replaces text[],
  budgets jsonb[],
  judges_steps boolean,
  command_key text,
  redact text[],
  redact_secrets boolean,
  keep_payload boolean,
  standing_for integer,
  standing_scope text,
  token_expires_in integer,
  thread_expires_in integer,
  max_open_threads integer
-- A row is read for every request, so one that fits a page is kept whole.
) with (toast_tuple_target = 8160);

-- Longer rules are read sooner from beside the row than they are unpacked.
alter table gateledger_private.policy_tools alter rules set storage external;
alter table gateledger_private.policy_tools replica identity full;

-- A hash index, because a name in a policy may be longer than a B-tree's entry.
create index policy_tools_name on gateledger_private.policy_tools using hash (name);
create index policy_tools_patterns on gateledger_private.policy_tools (policy_version) where name_like is not null;

comment on table gateledger_private.policy_tools is
  'The policy in force, compiled: a row for each of its tables, and one with a blank name for its top. Derived.';
comment on column gateledger_private.policy_tools.name_like is 'A name with * as a LIKE pattern. Null for a plain one.';
comment on column gateledger_private.policy_tools.step_rules is
  'Those of its rules that allow steps, apart, so that each step is not led through the rest.';
comment on column gateledger_private.policy_tools.replaces is
  'The wider tables. Their defaults and allow rules give way to this one''s, and their other rules still apply.';
comment on column gateledger_private.policy_tools.budgets is 'In the order of their ids. Null when there are none.';
comment on column gateledger_private.policy_tools.command_key is 'Where the steps are, if the tool is no host''s.';

create type gateledger_private.charge as (
  budget_id uuid,
  tally_id uuid,
  amount numeric,
  within integer,
  is_in_doubt boolean,
  is_unread boolean,
  has_gap boolean,
  total numeric
);

comment on type gateledger_private.charge is 'What a call adds to one budget, and the total with it.';
comment on column gateledger_private.charge.tally_id is 'The share that it adds to. Null when there is nothing to add.';
comment on column gateledger_private.charge.is_unread is 'Whether its true amount or share could be another.';
comment on column gateledger_private.charge.has_gap is 'Whether a member of a list lacks the key.';

create type gateledger_private.policy_call as (
  tool_name text,
  caller_id text,
  caller_name text,
  payload jsonb,
  made_at timestamptz,
  has_capitals boolean,
  marker text,
  charges gateledger_private.charge[],
  steps gateledger_private.step[],
  steps_key text,
  focus integer,
  -- The rest are known only of a host's tool.
  root text,
  home text,
  step_reads text[],
  step_writes text[],
  reads text,
  writes text,
  has_globs boolean,
  doubt text
);

comment on type gateledger_private.policy_call is 'All that a condition can read of a call.';
comment on column gateledger_private.policy_call.has_capitals is
  'False only when every key of the payload is in small ASCII letters, which spares looking for other spellings.';
comment on column gateledger_private.policy_call.marker is 'The text that stands for redacted values, if any were.';
comment on column gateledger_private.policy_call.charges is 'A budget whose key is absent is left out.';
comment on column gateledger_private.policy_call.steps_key is 'The key of the command that the steps were read from.';
comment on column gateledger_private.policy_call.focus is 'The number of the step that an allow rule is asked about.';
comment on column gateledger_private.policy_call.root is 'The project''s root. Null when there is no project.';
comment on column gateledger_private.policy_call.step_reads is 'Each step''s paths, as path_names gives them.';
comment on column gateledger_private.policy_call.doubt is 'Why some step''s paths are not known.';

create type gateledger_private.ruling as (
  policy_version integer,
  status text,
  reason text,
  message text,
  requirements jsonb,
  standing_may_answer boolean,
  standing_review_ids bigint[],
  is_by_default boolean,
  open_steps gateledger_private.step[],
  charges gateledger_private.charge[],
  redact text[],
  redact_secrets boolean,
  keep_payload boolean,
  standing_for integer,
  standing_scope text,
  token_expires_in integer,
  thread_expires_in integer,
  max_open_threads integer
);

comment on type gateledger_private.ruling is
  'What policy says of one call, with the settings of its tool. A setting that is a number is null when not given.';
comment on column gateledger_private.ruling.status is 'allow, pending_review or reject.';
comment on column gateledger_private.ruling.reason is 'Why, for reviewers and the record.';
comment on column gateledger_private.ruling.message is 'What the agent is told in place of the reason, or null.';
comment on column gateledger_private.ruling.requirements is
  'A list of {"reviewers": group or null, "approvals": n}, all to be satisfied. Null when any one person will do.';
comment on column gateledger_private.ruling.standing_review_ids is 'The standing approvals that have since allowed it.';
comment on column gateledger_private.ruling.is_by_default is
  'Whether it needs a person only because no rule allows it: none stops it, and none is in doubt.';
comment on column gateledger_private.ruling.open_steps is 'For review, the steps that no rule allows.';
comment on column gateledger_private.ruling.redact is 'Keys, written as a rule''s are, whose values are never stored.';
comment on column gateledger_private.ruling.charges is
  'What the call adds to each budget if it is permitted, for charge_budgets. Null when it adds to none.';
