create or replace function gateledger.rotate_webhook(key_name text)
returns text
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_key_id bigint := case when key_name is not null then gateledger_private.live_key_id(key_name) end;
  v_secret bytea := decode(gateledger_private.random_hex(32), 'hex');
begin
  update gateledger_private.webhooks w
  set secret = v_secret, old_secret = w.secret, old_secret_until = now() + interval '24 hours'
  where w.key_id is not distinct from v_key_id;
  if not found then
    perform gateledger_private.fail('not_found', 'There is no such webhook.', 'gateledger.webhooks lists them.');
  end if;
  return 'whsec_' || encode(v_secret, 'base64');
end
$$;

comment on function gateledger.rotate_webhook is
  'Gives a webhook a new signing secret. For a day the one before it signs too, and no delivery is lost.

  key_name: The key, or null for the reviewers'' webhook.
  returns: The new secret.';
