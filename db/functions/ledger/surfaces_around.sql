create or replace function gateledger_private.surfaces_around(surface text)
returns text[]
language plpgsql stable
-- The plan is kept, and must still suit when the ledger has grown: each step is one probe of the index.
set enable_seqscan = off
set enable_sort = off
set jit = off
as $$
begin
  return array(
    with recursive earlier (name, steps) as (
      select surfaces_around.surface, 0
      union all
      select (select d.surface from gateledger_private.gate_decisions d
        where d.gate <> 'tool_call' and d.surface < e.name order by d.surface desc limit 1), e.steps + 1
      from earlier e where e.name is not null and e.steps < 100
    ), later (name, steps) as (
      select surfaces_around.surface, 0
      union all
      select (select d.surface from gateledger_private.gate_decisions d
        where d.gate <> 'tool_call' and d.surface > l.name order by d.surface limit 1), l.steps + 1
      from later l where l.name is not null and l.steps < 100
    )
    select name from (select * from earlier union all select * from later) around where name is not null and steps > 0
  );
end
$$;

comment on function gateledger_private.surfaces_around is
  'The 100 surfaces on either side of a name, in alphabetical order. The bound spares a writer what others have
  recorded.';
