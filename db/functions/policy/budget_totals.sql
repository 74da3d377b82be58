create or replace function gateledger_private.budget_charges(
  tables gateledger_private.policy_tools[], call gateledger_private.policy_call
)
returns jsonb
language plpgsql stable
as $$
declare
  v_table gateledger_private.policy_tools;
  v_charge jsonb;
  v_charges jsonb := '{}'::jsonb;
begin
  foreach v_table in array tables loop
    for n in 0 .. jsonb_array_length(v_table.budgets) - 1 loop
      v_charge := gateledger_private.budget_charge(v_table.budgets -> n, call);
      continue when v_charge is null;
      v_charges := v_charges || jsonb_build_object(v_charge ->> 'budget_id', v_charge);
    end loop;
  end loop;
  -- An object keeps its keys in order. So every call locks its tallies in the order of their budgets' ids.
  return nullif(jsonb_path_query_array(v_charges, 'strict $.*'), '[]');
end
$$;

comment on function gateledger_private.budget_charges is 'A call''s charge for each of its budgets, or null for none.';

create or replace function gateledger_private.tally_total(tally_id uuid, moment timestamptz)
returns numeric
language plpgsql stable
-- A vacuum may find the table empty, and one transaction then fill it. A scan would make that quadratic.
set enable_seqscan = off
as $$
begin
  return (
    select coalesce(sum(h.amount), 0) from gateledger_private.budget_holds h
    where h.tally_id = tally_total.tally_id and h.lapses_at > moment
  ) + coalesce((
    select newest.running_total - oldest.running_total + oldest.amount
    from (
      select e.running_total, e.amount from gateledger_private.budget_entries e
      where e.tally_id = tally_total.tally_id and e.counts_until > moment
      order by e.counts_until, e.request_id limit 1
    ) oldest, (
      select e.running_total from gateledger_private.budget_entries e
      where e.tally_id = tally_total.tally_id order by e.counts_until desc, e.request_id desc limit 1
    ) newest
  ), 0);
end
$$;

comment on function gateledger_private.tally_total is
  'What a tally''s unspent approvals hold, and the sum of its window, of which it reads only the two ends.';

create or replace function gateledger_private.budget_totals(charges jsonb, moment timestamptz, counted boolean)
returns jsonb
language plpgsql stable
as $$
declare
  v_charge jsonb;
  v_totals jsonb := '{}'::jsonb;
begin
  for n in 0 .. coalesce(jsonb_array_length(charges), 0) - 1 loop
    v_charge := charges -> n;
    v_totals := v_totals || jsonb_build_object(v_charge ->> 'budget_id', v_charge || jsonb_build_object('total',
      case when v_charge ->> 'tally_id' is not null then
        gateledger_private.tally_total((v_charge ->> 'tally_id')::uuid, moment)
          + case when counted then 0 else (v_charge -> 'amount')::numeric end
      end));
  end loop;
  return v_totals;
end
$$;

comment on function gateledger_private.budget_totals is
  'Each budget''s total with a call, which is added unless it is counted already. At infinity every budget is empty.';
