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
