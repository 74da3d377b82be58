create or replace function gateledger_private.marker_for(digest text)
returns text
language sql immutable parallel safe
return '[redacted:' || left(digest, 8) || ']';

comment on function gateledger_private.marker_for is
  'What stands for a redacted value. It comes from a keyed digest of the payload, which therefore cannot forge it.';
