create or replace function gateledger_private.unpacked_bytes(json_text text)
returns bigint
language sql immutable strict parallel safe
return 5::bigint * octet_length(json_text)
  + 600::bigint * (octet_length(json_text) - octet_length(replace(replace(json_text, '{', ''), '[', '')))
  + 150::bigint * (octet_length(json_text) - octet_length(replace(json_text, ',', '')));

comment on function gateledger_private.unpacked_bytes is
  'About how much memory Postgres needs to make jsonb of this text. An empty object takes 600 bytes on the way.';
