-- Keeping each budget's count as approvals are spent, withdrawn or lapse.

create or replace function gateledger_private.release_holds(
  request_id bigint, out charges gateledger_private.charge[], out has_lapsed boolean
)
language plpgsql volatile
as $$
declare
  v_tally_id uuid;
begin
  -- A new budget may be counting this approval as unspent.
  perform gateledger_private.share_tool(r.tool_name)
  from gateledger_private.approval_requests r where r.id = request_id;

  -- In the order that read_call locks them. A budget that is not in force is counted afresh if it comes back.
  for v_tally_id in
    select h.tally_id from gateledger_private.budget_holds h join gateledger_private.budgets b on b.id = h.budget_id
    where h.request_id = release_holds.request_id order by h.budget_id
  loop
    perform gateledger_private.lock_tally(v_tally_id);
  end loop;
  if not found then
    return;
  end if;

  with released as (
    delete from gateledger_private.budget_holds h using gateledger_private.budgets b
    where h.request_id = release_holds.request_id and b.id = h.budget_id
    returning h.budget_id, h.tally_id, h.amount, h.lapses_at, (b.definition -> 'within')::integer as within
  )
  select array_agg((budget_id, tally_id, amount, within, false, false, false, null)::gateledger_private.charge),
    bool_or(lapses_at <= clock_timestamp())
  into charges, has_lapsed from released;
end
$$;

comment on function gateledger_private.release_holds is
  'Ends what an unspent approval holds, and gives it as charges for charge_budgets, with their tallies locked.';

create or replace function gateledger_private.charge_spent_approval()
returns trigger
language plpgsql
set search_path = pg_catalog, pg_temp
as $$
declare
  v_request_id bigint := (select v.request_id from gateledger_private.reviews v where v.id = new.review_id);
  v_held record := gateledger_private.release_holds(v_request_id);
begin
  -- The token was good when it was checked. If it has lapsed since, another call may have been given its share.
  if v_held.has_lapsed then
    raise serialization_failure using
      message = 'The approval lapsed while it waited for its budget.', hint = 'Try again, to get the refusal.';
  elsif v_held.charges is not null then
    perform gateledger_private.charge_budgets(v_held.charges, v_request_id);
  end if;
  return null;
end
$$;

comment on function gateledger_private.charge_spent_approval is
  'Makes a spent approval count for a whole window from now, when its call runs.';

create or replace trigger token_uses_budgets after insert on gateledger_private.token_uses
for each row when (new.refusal is null) execute function gateledger_private.charge_spent_approval();

create or replace function gateledger_private.give_back_charge()
returns trigger
language plpgsql
set search_path = pg_catalog, pg_temp
as $$
begin
  perform gateledger_private.release_holds(new.request_id);
  return null;
end
$$;

comment on function gateledger_private.give_back_charge is 'Stops counting an approval that is withdrawn unspent.';

create or replace trigger reviews_budgets after insert on gateledger_private.reviews
for each row when (new.action = 'withdraw') execute function gateledger_private.give_back_charge();

create or replace function gateledger_private.prune_budgets()
returns void
language plpgsql volatile
as $$
begin
  -- No total reads an entry that has left its window, and a tally's row is made again by whoever next locks it.
  delete from gateledger_private.budget_entries where ctid = any (array(
    select e.ctid from gateledger_private.budget_entries e
    where timezone('UTC', e.counts_until) < timezone('UTC', now() - interval '1 minute')
    order by timezone('UTC', e.counts_until) limit 5000 for update skip locked
  ));

  -- A lapsed hold stays for a day, so that a spend that waited for its tally still finds that it lapsed.
  delete from gateledger_private.budget_holds where ctid = any (array(
    select h.ctid from gateledger_private.budget_holds h where h.lapses_at < now() - interval '1 day'
    limit 5000 for update skip locked
  ));

  -- In the order of their ids from a random one, since an index on locked_at would slow every lock. The rows of the
  -- last day stay, so that an older snapshot still meets their updates.
  delete from gateledger_private.budget_tallies where id in (
    select t.id from gateledger_private.budget_tallies t
    where t.locked_at < now() - interval '1 day' and t.id in (
      select s.id from gateledger_private.budget_tallies s where s.id >= (select gen_random_uuid())
      order by s.id limit 1000
    )
    for update skip locked
  );
end
$$;

comment on function gateledger_private.prune_budgets is 'Removes a batch of what budgets no longer need.';
