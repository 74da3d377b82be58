create or replace function gateledger_private.masked_json(value jsonb)
returns text
language sql immutable parallel safe
return replace(replace(value::text, '\\', '\u005c'), '\"', '\u0022');

comment on function gateledger_private.masked_json is
  'A value as JSON text in which every quotation mark opens or closes a string.';
