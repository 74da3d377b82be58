create or replace function gateledger_private.contains_holds(condition jsonb, value jsonb)
returns boolean
language sql immutable
return case when jsonb_typeof(value) = 'string' then
  strpos(gateledger_private.fold(value #>> '{}'), gateledger_private.fold(condition ->> 'value')) > 0
end;

comment on function gateledger_private.contains_holds is 'Whether a string holds the text, in any letter case.';
