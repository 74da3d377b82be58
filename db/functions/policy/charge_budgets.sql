create or replace function gateledger_private.charge_budgets(
  charges jsonb, request_id bigint, lapses_at timestamptz default null
)
returns void
language plpgsql volatile
as $$
begin
  assert charges is null, 'No policy has a budget.';
end
$$;

comment on function gateledger_private.charge_budgets is 'Counts a permitted call against its budgets.';
