create or replace view gateledger.keys as
select id, name, scopes, created_at, rotated_at, revoked_at from gateledger_private.api_keys;

comment on view gateledger.keys is 'The API keys, without their secrets.';
