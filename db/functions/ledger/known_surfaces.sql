create or replace function gateledger_private.known_surfaces(gate text)
returns text[]
language plpgsql stable
as $$
begin
  return array(
    select distinct t.surface from gateledger_private.decision_tallies t
    where (t.gate = known_surfaces.gate or (known_surfaces.gate is null and t.gate <> 'tool_call'))
  );
end
$$;

comment on function gateledger_private.known_surfaces is
  'The surfaces of a gate or, for null, of all that a search covers.';
