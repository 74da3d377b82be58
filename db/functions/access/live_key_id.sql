create or replace function gateledger_private.live_key_id(name text)
returns bigint
language plpgsql stable
as $$
declare
  v_id bigint := (
    select k.id from gateledger_private.api_keys k
    where k.name = gateledger_private.trimmed(live_key_id.name) and k.revoked_at is null
  );
begin
  if v_id is null then
    perform gateledger_private.fail('not_found', format('No live key is named %s.', gateledger_private.quoted(name)),
      gateledger_private.did_you_mean(name,
        array(select k.name from gateledger_private.api_keys k where k.revoked_at is null)));
  end if;
  return v_id;
end
$$;

comment on function gateledger_private.live_key_id is 'The id of the unrevoked key with this name.';
