create or replace function gateledger_private.between_holds(condition jsonb, value jsonb)
returns boolean
language sql immutable
return case when jsonb_typeof(value) = 'number' then value between condition -> 'min' and condition -> 'max' end;

comment on function gateledger_private.between_holds is 'Whether a number is from min to max, inclusive.';
