create or replace function gateledger_private.numbered_marker(marker text, number integer)
returns text
language sql immutable parallel safe
return case when number > 1 then replace(marker, ']', '-' || number::text || ']') else marker end;

comment on function gateledger_private.numbered_marker is
  'The marker of a row''s nth secret. The number tells two values apart, and tells nothing of either.';
