create or replace function gateledger_private.upper_limit_holds(condition jsonb, value jsonb)
returns boolean
language sql immutable
return case when jsonb_typeof(value) = 'number' then value > condition -> 'value' end;

comment on function gateledger_private.upper_limit_holds is 'Whether a number is above the limit.';
