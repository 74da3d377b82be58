-- Reading and charging a budget, under its locks.

create or replace function gateledger_private.tally_total(tally_id uuid, moment timestamptz)
returns numeric
language plpgsql stable
-- A vacuum may find the table empty, and one transaction then fill it: 400 calls read 160,000 rows instead of 2,700.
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

create or replace function gateledger_private.lock_tally(tally_id uuid)
returns void
language plpgsql volatile
as $$
begin
  -- An update, not just a lock: above read committed, whoever waited for it or has an older snapshot gets 40001.
  insert into gateledger_private.budget_tallies (id, locked_at) values (tally_id, now())
  on conflict (id) do update set locked_at = excluded.locked_at;
end
$$;

comment on function gateledger_private.lock_tally is 'Takes a tally for the rest of the transaction.';

create or replace function gateledger_private.weighed_charges(
  budgets jsonb[], call gateledger_private.policy_call, locking boolean, counted boolean, budgets_at timestamptz
)
returns gateledger_private.charge[]
language plpgsql volatile
as $$
declare
  v_budget jsonb;
  v_charge gateledger_private.charge;
  v_charges gateledger_private.charge[];
begin
  -- They are in the order of their ids, so every call locks its tallies in one order.
  foreach v_budget in array budgets loop
    v_charge := gateledger_private.budget_charge(v_budget, call);
    continue when v_charge.budget_id is null;
    if v_charge.tally_id is not null then
      if locking then
        perform gateledger_private.lock_tally(v_charge.tally_id);
      end if;
      -- A new statement and a new time, to see what was permitted while this call waited.
      v_charge.total := gateledger_private.tally_total(v_charge.tally_id, coalesce(budgets_at, clock_timestamp()))
        + case when counted then 0 else v_charge.amount end;
    end if;
    v_charges := v_charges || v_charge;
  end loop;
  return v_charges;
end
$$;

comment on function gateledger_private.weighed_charges is
  'A call''s charge to each of its budgets, with the total that it would make. At infinity every budget is empty.';

create or replace function gateledger_private.charge_budgets(
  charges gateledger_private.charge[], request_id bigint, lapses_at timestamptz default null,
  moment timestamptz default clock_timestamp()
)
returns void
language plpgsql volatile
-- As for tally_total: 82,000 rows.
set enable_seqscan = off
as $$
declare
  v_charge gateledger_private.charge;
  v_newest record;
begin
  foreach v_charge in array coalesce(charges, '{}') loop
    continue when v_charge.tally_id is null;

    if lapses_at is not null then
      insert into gateledger_private.budget_holds (tally_id, lapses_at, request_id, budget_id, amount)
      values (v_charge.tally_id, lapses_at, request_id, v_charge.budget_id, v_charge.amount);
      continue;
    end if;

    select e.counts_until, e.request_id, e.running_total into v_newest from gateledger_private.budget_entries e
    where e.tally_id = v_charge.tally_id order by e.counts_until desc, e.request_id desc limit 1;

    insert into gateledger_private.budget_entries (tally_id, counts_until, request_id, budget_id, amount, running_total)
    values (
      v_charge.tally_id,
      -- Running totals must stay in order, even if the clock steps back.
      greatest(moment + v_charge.within * interval '1 second', v_newest.counts_until
        + case when v_newest.request_id < request_id then interval '0' else interval '1 microsecond' end),
      request_id, v_charge.budget_id, v_charge.amount, coalesce(v_newest.running_total, 0) + v_charge.amount
    );
  end loop;
end
$$;

comment on function gateledger_private.charge_budgets is
  'Counts a permitted call, in the transaction whose read_call() locked its tallies. An approval names when it lapses,
  and holds its share until it is spent.';
