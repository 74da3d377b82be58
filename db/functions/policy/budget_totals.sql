-- Reading and charging a budget, under its locks.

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

create or replace function gateledger_private.lock_of_tool(tool_name text)
returns bigint
language sql immutable
-- Tools share 256 locks, so that no transaction can fill the lock table. The high bytes spell "GLtool".
return x'474c746f6f6c0000'::bigint + (hashtext(tool_name collate "C") & 255);

comment on function gateledger_private.lock_of_tool is
  'The advisory lock that a tool''s calls share, and that a new budget takes alone while it counts the earlier ones.';

create or replace function gateledger_private.share_tool(tool_name text)
returns void
language plpgsql volatile
as $$
begin
  perform pg_advisory_xact_lock_shared(gateledger_private.lock_of_tool(tool_name));

  -- A budget may have been applied during that wait, and a snapshot would not show it. Locking a row that has since
  -- been replaced is a serialization failure. The lock is given back at once, so as not to hold up the next apply.
  if current_setting('transaction_isolation') in ('repeatable read', 'serializable') then
    begin
      perform from gateledger_private.policy_tools t where t.name = '' for share;
      raise raise_exception;
    exception when raise_exception then
      null;
    end;
  end if;
end
$$;

comment on function gateledger_private.share_tool is
  'Makes sure that a new budget of this tool either is seen by this transaction, or waits and counts what it did.';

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

create or replace function gateledger_private.charge_budgets(
  charges jsonb, request_id bigint, lapses_at timestamptz default null, moment timestamptz default clock_timestamp()
)
returns void
language plpgsql volatile
-- As for tally_total.
set enable_seqscan = off
as $$
declare
  v_tally_id uuid;
begin
  for n in 0 .. coalesce(jsonb_array_length(charges), 0) - 1 loop
    v_tally_id := (charges -> n ->> 'tally_id')::uuid;
    continue when v_tally_id is null;

    if lapses_at is not null then
      insert into gateledger_private.budget_holds (tally_id, lapses_at, request_id, budget_id, amount)
      values (v_tally_id, lapses_at, request_id, (charges -> n ->> 'budget_id')::uuid,
        (charges -> n -> 'amount')::numeric);
      continue;
    end if;

    insert into gateledger_private.budget_entries (tally_id, counts_until, request_id, budget_id, amount, running_total)
    select v_tally_id,
      -- Running totals must stay in order, even if the clock steps back.
      greatest(moment + (charges -> n -> 'within')::integer * interval '1 second',
        newest.counts_until + case when newest.request_id < charge_budgets.request_id then interval '0'
          else interval '1 microsecond' end),
      charge_budgets.request_id, (charges -> n ->> 'budget_id')::uuid, charge.amount,
      coalesce(newest.running_total, 0) + charge.amount
    from (select (charges -> n -> 'amount')::numeric) charge (amount)
    left join (
      select e.counts_until, e.request_id, e.running_total from gateledger_private.budget_entries e
      where e.tally_id = v_tally_id order by e.counts_until desc, e.request_id desc limit 1
    ) newest on true;
  end loop;
end
$$;

comment on function gateledger_private.charge_budgets is
  'Counts a permitted call, in the transaction whose judge() locked its tallies. An approval names when it lapses,
  and holds its share until it is spent.';
