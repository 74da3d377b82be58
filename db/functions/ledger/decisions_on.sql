create or replace function gateledger_private.decisions_on(url text)
returns setof gateledger_private.gate_decisions
language sql stable
begin atomic
  -- "offset 0" keeps the caller's other conditions out, so a plan made for a small table cannot pick their index.
  select * from gateledger_private.gate_decisions d where d.artifact_url = url offset 0;
end;

comment on function gateledger_private.decisions_on is 'The decisions about exactly this artifact.';
