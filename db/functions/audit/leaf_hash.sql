create or replace function gateledger_private.leaf_hash(leaf text)
returns bytea
language sql stable parallel safe
return sha256('\x00'::bytea || convert_to(leaf, 'UTF8'));

comment on function gateledger_private.leaf_hash is 'The hash of a leaf (RFC 9162, section 2.1.1).';
