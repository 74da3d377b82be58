create or replace function gateledger_private.read_call(
  tables gateledger_private.policy_tools[], caller_id text, caller_name text, payload jsonb, made_at timestamptz,
  marker text default null, locking boolean default false, counted boolean default false,
  budgets_at timestamptz default null
)
returns gateledger_private.policy_call
language plpgsql volatile
as $$
declare
  v_call gateledger_private.policy_call := (
    caller_id, caller_name, payload, made_at,
    -- A capital or a character beyond ASCII, in a string that a colon follows.
    payload::text collate "C" ~ '[^ -@[-~][^"]*":',
    marker, null
  )::gateledger_private.policy_call;
begin
  if (tables[1]).budgets is not null then
    v_call.charges := gateledger_private.weighed_charges((tables[1]).budgets, v_call, locking, counted, budgets_at);
  end if;
  return v_call;
end
$$;

comment on function gateledger_private.read_call is
  'Reads a call once, into all that a tool''s rules ask of it. With locking, its budgets are held until the transaction
  ends, and charge_budgets must follow if it is permitted. A call that is already counted adds nothing to them. They
  are read as of budgets_at, if that is given. A value that holds the marker was redacted.';
