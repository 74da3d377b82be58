create or replace function gateledger_private.trial_call(
  tables gateledger_private.policy_tools[], caller text, payload jsonb, made_at timestamptz
)
returns gateledger_private.policy_call
language plpgsql stable
as $$
declare
  v_call gateledger_private.policy_call := gateledger_private.new_policy_call(
    caller, coalesce(caller, ''), coalesce(payload, '{}'), coalesce(made_at, now()));
begin
  v_call.totals :=
    gateledger_private.budget_totals(gateledger_private.budget_charges(tables, v_call), 'infinity', false);
  return v_call;
end
$$;

comment on function gateledger_private.trial_call is 'A made-up call, for which every budget is empty.';
