create or replace function gateledger_private.live_key(credential text)
returns setof gateledger_private.api_keys
language sql stable
begin atomic
  select * from gateledger_private.api_keys k where k.digest = gateledger_private.secret_digest(credential)
    and k.revoked_at is null;
end;

comment on function gateledger_private.live_key is 'The key that a credential is, unless it is revoked.';
