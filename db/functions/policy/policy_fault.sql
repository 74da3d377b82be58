create or replace function gateledger_private.policy_fault(place text, problem text, hint text)
returns void
language sql stable
return gateledger_private.fail('invalid_policy', format('At %s: %s.', place, problem), hint);

comment on function gateledger_private.policy_fault is 'Refuses a policy, naming the place.';
