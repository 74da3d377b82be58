create or replace function gateledger.remove_webhook(key_name text)
returns void
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
begin
  delete from gateledger_private.webhooks w
  where (select k.name from gateledger_private.api_keys k where k.id = w.key_id) is not distinct from key_name;

  if not found then
    perform gateledger_private.fail('not_found', 'There is no such webhook.', 'gateledger.webhooks lists them.');
  end if;
end
$$;

comment on function gateledger.remove_webhook is
  'Removes a webhook, with its secret and its deliveries.

  key_name: The key, or null for the reviewers'' webhook.
  returns: Nothing.';
