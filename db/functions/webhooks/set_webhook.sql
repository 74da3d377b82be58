create or replace function gateledger.set_webhook(key_name text, url text)
returns text
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
set standard_conforming_strings = on
as $$
declare
  v_key_id bigint := case when key_name is not null then gateledger_private.live_key_id(key_name) end;
  v_url text := gateledger_private.checked_text('url', url, 2000, required => true);
  v_webhook gateledger_private.webhooks;
begin
  if v_url !~* '^https?://[^\s/?#]+\S*$' then
    perform gateledger_private.fail('invalid_argument',
      format('%s is not a web address.', gateledger_private.quoted(url)),
      'Give one that starts with https:// or http://.');
  end if;

  insert into gateledger_private.webhooks as w (key_id, url, secret)
  values (v_key_id, v_url, decode(gateledger_private.random_hex(32), 'hex'))
  on conflict (key_id) do update set url = excluded.url, gone_at = null, paused_until = null
  returning * into v_webhook;

  -- What is in flight went to the old URL, whose answer must not end or pause the new one.
  update gateledger_private.webhook_outbox o set leased_until = null
  where o.webhook_id = v_webhook.id and o.leased_until is not null;
  return 'whsec_' || encode(v_webhook.secret, 'base64');
end
$$;

comment on function gateledger.set_webhook is
  'Sets where a webhook goes, and returns its signing secret. A new URL keeps the secret and gets the unsent deliveries.
  Setting it again also resumes one that answered 410.

  key_name: The key whose threads it tells of, or null to announce threads to reviewers.
  url: Where to POST.
  returns: The signing secret, which starts with whsec_.';
