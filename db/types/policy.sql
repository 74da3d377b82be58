create type gateledger_private.ruling as (
  policy_version integer,
  status text,
  reason text,
  message text,
  requirements jsonb,
  standing_may_answer boolean,
  redact text[],
  redact_secrets boolean,
  keep_payload boolean,
  standing_for integer,
  token_expires_in integer,
  thread_expires_in integer,
  max_open_threads integer,
  charges jsonb
);

comment on type gateledger_private.ruling is
  'What policy says of one call, with the settings of its tool. A setting that is a number is null when not given.';
comment on column gateledger_private.ruling.status is 'allow, pending_review or reject.';
comment on column gateledger_private.ruling.reason is 'Why, for reviewers and the record.';
comment on column gateledger_private.ruling.message is 'What the agent is told in place of the reason, or null.';
comment on column gateledger_private.ruling.requirements is
  'A list of {"reviewers": group or null, "approvals": n}, all to be satisfied. Null when any one person will do.';
comment on column gateledger_private.ruling.redact is 'Keys, written as a rule''s are, whose values are never stored.';
comment on column gateledger_private.ruling.charges is
  'What the call adds to each budget if it is permitted, for charge_budgets. Null when its tool has no budget.';

create type gateledger_private.policy_call as (
  caller_id text,
  caller_name text,
  payload jsonb,
  made_at timestamptz,
  has_capitals boolean,
  marker text,
  totals jsonb
);

comment on type gateledger_private.policy_call is 'All that a condition can read of a call.';
comment on column gateledger_private.policy_call.has_capitals is
  'False only when every key of the payload is in small ASCII letters, which spares looking for other spellings.';
comment on column gateledger_private.policy_call.marker is 'The text that stands for redacted values, if any were.';
comment on column gateledger_private.policy_call.totals is
  'For each budget''s id, the call''s charge and the total with it. A budget whose key is absent is left out.';
