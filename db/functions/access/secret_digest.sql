create or replace function gateledger_private.secret_digest(secret text)
returns bytea
language sql stable strict parallel safe
return sha256(convert_to(secret, 'UTF8'));

comment on function gateledger_private.secret_digest is 'What is stored in place of a random secret.';
