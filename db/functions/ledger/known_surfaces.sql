create or replace function gateledger_private.known_surfaces(gate text)
returns text[]
language plpgsql stable
as $$
begin
  -- One index probe for each surface and gate, however many decisions they hold.
  return array(
    with recursive pairs as (
      (select d.surface, d.gate from gateledger_private.gate_decisions d order by d.surface, d.gate limit 1)
      union all
      select following.* from pairs, lateral (
        select d.surface, d.gate from gateledger_private.gate_decisions d
        where (d.surface, d.gate) > (pairs.surface, pairs.gate) order by d.surface, d.gate limit 1
      ) following
    )
    select distinct pairs.surface from pairs
    where coalesce(pairs.gate = known_surfaces.gate, pairs.gate <> 'tool_call')
  );
end
$$;

comment on function gateledger_private.known_surfaces is 'The surfaces of a gate or, for null, of all that a search covers.';
