create or replace function gateledger_private.count_earlier_calls()
returns trigger
language plpgsql
set search_path = pg_catalog, pg_temp
as $$
declare
  v_within interval := (new.definition -> 'within')::integer * interval '1 second';
begin
  -- An earlier policy may have had this budget, and has counted nothing since.
  delete from gateledger_private.budget_entries e where e.budget_id = new.id;

  insert into gateledger_private.budget_entries (
    tally_id, counts_until, request_id, budget_id, amount, running_total, given_back_at
  )
  select charge.tally_id, c.permitted_at + v_within, c.request_id, new.id, charge.amount,
    sum(charge.amount) over (partition by charge.tally_id order by c.permitted_at, c.request_id), c.given_back_at
  from gateledger_private.permitted_calls c,
    jsonb_to_record(gateledger_private.budget_charge(new.definition,
      gateledger_private.new_policy_call(c.principal, c.requested_by, c.payload, c.permitted_at, c.marker)
    )) charge (tally_id uuid, amount numeric)
  where c.tool_name like gateledger_private.star_like(new.definition ->> 'tool')
    and c.permitted_at > now() - v_within and charge.tally_id is not null;
  return null;
end
$$;

comment on function gateledger_private.count_earlier_calls is 'Fills a new budget from the record.';

create or replace trigger budgets_count after insert on gateledger_private.budgets
for each row execute function gateledger_private.count_earlier_calls();
