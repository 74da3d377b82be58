create or replace function gateledger_private.payload_sha256(payload jsonb)
returns text
language sql stable strict parallel safe
return encode(sha256(convert_to(payload::text, 'UTF8')), 'hex');

comment on function gateledger_private.payload_sha256 is
  'Names a stored payload. It is not for comparing: 1.0 and 1.00 are equal, and print differently.';
