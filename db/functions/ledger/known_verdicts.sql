create or replace function gateledger_private.known_verdicts(gate text)
returns text[]
language plpgsql stable
as $$
begin
  return array(
    select distinct t.decision from gateledger_private.decision_tallies t
    where t.decision is not null
      and (t.gate = known_verdicts.gate or (known_verdicts.gate is null and t.gate <> 'tool_call'))
    order by 1
  );
end
$$;

comment on function gateledger_private.known_verdicts is
  'The verdicts of a gate or, for null, of all that a search covers.';
