create or replace function gateledger_private.readable_json(value jsonb)
returns text
language sql immutable parallel safe
-- JSON text has no raw control characters, so these can all be put back.
return replace(replace(replace(replace(replace(value::text,
  '\\', chr(1)), '\"', chr(2)), '\n', chr(10)), '\r', chr(13)), '\t', chr(9));

comment on function gateledger_private.readable_json is
  'The text of some JSON with one character for each common escape, so that a pattern never cuts one in two.';

create or replace function gateledger_private.escaped_json(readable text)
returns text
language sql immutable parallel safe
return replace(replace(replace(replace(replace(readable,
  chr(9), '\t'), chr(13), '\r'), chr(10), '\n'), chr(2), '\"'), chr(1), '\\');

comment on function gateledger_private.escaped_json is 'The JSON text that readable_json was given.';
