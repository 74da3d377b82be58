create or replace function gateledger_private.decision_count(count bigint)
returns text
language sql immutable parallel safe
return count::text || case count when 1 then ' decision' else ' decisions' end;

comment on function gateledger_private.decision_count is 'A number of decisions, for a sentence.';
