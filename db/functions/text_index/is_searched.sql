create or replace function gateledger_private.is_searched(gate text, wanted text)
returns boolean
language sql immutable parallel safe
return case when wanted is null then gate <> 'tool_call' else gate = wanted end;

comment on function gateledger_private.is_searched is
  'Whether a search covers a gate. One that names no gate covers all but tool_call.';
