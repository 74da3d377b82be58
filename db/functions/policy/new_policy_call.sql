create or replace function gateledger_private.new_policy_call(
  caller_id text, caller_name text, payload jsonb, made_at timestamptz, marker text default null
)
returns gateledger_private.policy_call
language sql stable
return (
  caller_id, caller_name, payload, made_at,
  -- A capital or a character beyond ASCII, in a string that a colon follows.
  payload::text collate "C" ~ '[^ -@[-~][^"]*":',
  marker, null
)::gateledger_private.policy_call;

comment on function gateledger_private.new_policy_call is 'A call, ready to be evaluated but for its budgets'' totals.';
