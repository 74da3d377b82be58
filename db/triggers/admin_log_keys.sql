create or replace function gateledger_private.log_key()
returns trigger
language plpgsql
set search_path = pg_catalog, pg_temp
as $$
declare
  v_key gateledger_private.api_keys := coalesce(new, old);
begin
  perform gateledger_private.log_admin_event(
    case
      when tg_op = 'INSERT' then 'key.created'
      when tg_op = 'DELETE' then 'key.deleted'
      when new.revoked_at is not null and old.revoked_at is null then 'key.revoked'
      when new.digest <> old.digest then 'key.rotated'
      else 'key.changed'
    end,
    v_key.name, jsonb_build_object('key_id', v_key.id, 'scopes', v_key.scopes));
  return null;
end
$$;

comment on function gateledger_private.log_key is 'Logs what was done to an API key.';

create or replace trigger api_keys_log
after insert or delete or update of name, scopes, digest, revoked_at on gateledger_private.api_keys
for each row execute function gateledger_private.log_key();
