create or replace function gateledger_private.merge_tallies(surfaces text[])
returns void
language plpgsql volatile
as $$
begin
  -- A merged row is the newest in its turn, so a surface's newest rows are all that need to be read.
  with merged as (
    delete from gateledger_private.decision_tallies t
    where t.ctid = any (array(
      select unnest(array_agg(newest.place))
      from unnest(surfaces) wanted, lateral (
        select n.ctid as place, n.gate, n.surface, n.decision from gateledger_private.decision_tallies n
        where n.surface = wanted order by n.id desc limit 1000
      ) newest
      group by newest.gate, newest.surface, newest.decision having count(*) > 1
    ))
    returning t.gate, t.surface, t.decision, t.decisions
  )
  insert into gateledger_private.decision_tallies (gate, surface, decision, decisions)
  select m.gate, m.surface, m.decision, sum(m.decisions) from merged m group by m.gate, m.surface, m.decision;
end
$$;

comment on function gateledger_private.merge_tallies is
  'Adds up the rows of some surfaces'' tallies. No sum changes. The caller holds index_lock.';
