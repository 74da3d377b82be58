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
