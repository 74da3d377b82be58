-- The extensions may live in any schema, so these wrappers are bound to them at install time. Each call
-- names its argument types exactly, so that no other function in that schema can be a closer match.
do $$
declare
  v_schema jsonb := (
    select pg_catalog.jsonb_object_agg(extname, extnamespace::regnamespace) from pg_catalog.pg_extension
  );
begin
  execute pg_catalog.format($sql$
    create or replace function gateledger_private.edit_distance(one text, other text)
    returns integer
    language sql immutable parallel safe
    return %1$s.levenshtein(pg_catalog.left(one, 255), pg_catalog.left(other, 255));

    create or replace function gateledger_private.random_hex(bytes integer)
    returns text
    language sql volatile strict
    return pg_catalog.encode(%2$s.gen_random_bytes(bytes), 'hex');

    create or replace function gateledger_private.hmac_sha256(message text, secret bytea)
    returns bytea
    language sql stable strict parallel safe
    return %2$s.hmac(pg_catalog.convert_to(message, 'UTF8'), secret, 'sha256'::text);

    create or replace function gateledger_private.encrypted(message text, passphrase text)
    returns bytea
    language sql volatile strict
    return %2$s.pgp_sym_encrypt(message, passphrase, 'cipher-algo=aes256, s2k-mode=1'::text);

    create or replace function gateledger_private.decrypted(message bytea, passphrase text)
    returns text
    language sql stable strict
    return %2$s.pgp_sym_decrypt(message, passphrase);
  $sql$, pg_catalog.jsonb_extract_path_text(v_schema, 'fuzzystrmatch'),
  pg_catalog.jsonb_extract_path_text(v_schema, 'pgcrypto'));
end
$$;
