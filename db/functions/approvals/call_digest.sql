create or replace function gateledger_private.call_digest(tool_name text, payload jsonb)
returns text
language sql stable
return gateledger_private.keyed_digest(jsonb_build_array('call', tool_name, payload));

comment on function gateledger_private.call_digest is 'Stands for a true call, whoever makes it.';
