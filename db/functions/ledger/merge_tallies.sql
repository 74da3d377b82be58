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
        select n.ctid as place, n.* from gateledger_private.decision_tallies n
        where n.surface = wanted order by n.id desc limit 1000
      ) newest
      group by newest.gate, newest.surface, newest.decision, newest.owner, newest.requirements having count(*) > 1
    ))
    returning t.*
  )
  insert into gateledger_private.decision_tallies (gate, surface, decision, decisions, owner, requirements)
  select m.gate, m.surface, m.decision, sum(m.decisions), m.owner, m.requirements from merged m
  group by m.gate, m.surface, m.decision, m.owner, m.requirements;
end
$$;

comment on function gateledger_private.merge_tallies is
  'Adds up the rows of some surfaces'' tallies. No sum changes. The caller holds index_lock.';
