create or replace function gateledger_private.merge_tallies()
returns void
language plpgsql volatile
as $$
begin
  -- Rows that another writer is merging are passed over, never waited for.
  with merged as (
    delete from gateledger_private.decision_tallies t
    where t.ctid = any (array(
      select s.ctid from gateledger_private.decision_tallies s
      where (s.id in (
        select unnest(array_agg(g.id)) from gateledger_private.decision_tallies g
        group by g.gate, g.surface, g.decision having count(*) > 1
      )) is true -- Hashed once, where a join might be planned for a table that was nearly empty.
      for update skip locked
    ))
    returning t.gate, t.surface, t.decision, t.decisions
  )
  insert into gateledger_private.decision_tallies (gate, surface, decision, decisions)
  select m.gate, m.surface, m.decision, sum(m.decisions) from merged m group by m.gate, m.surface, m.decision;
end
$$;

comment on function gateledger_private.merge_tallies is 'Adds up the rows of each tally into one. No sum changes.';
