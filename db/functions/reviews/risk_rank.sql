create or replace function gateledger_private.risk_rank(risk_level text)
returns integer
language sql immutable parallel safe
return case risk_level when 'critical' then 1 when 'high' then 2 when 'low' then 4 else 3 end;

comment on function gateledger_private.risk_rank is 'Sorts the riskiest first. A call with no level counts as medium.';
