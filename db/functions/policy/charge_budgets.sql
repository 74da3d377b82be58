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
