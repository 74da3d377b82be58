-- Setting a webhook, and putting news in the outbox.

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

create or replace function gateledger_private.status_of(state text)
returns text
language sql immutable parallel safe
return case when state in ('expired', 'cancelled') then 'rejected' else state end;

comment on function gateledger_private.status_of is 'A thread''s state as one of the six statuses.';

create or replace function gateledger_private.enqueue_webhook(
  thread gateledger_private.review_threads, type text, message text, to_reviewers boolean default false
)
returns void
language plpgsql volatile
as $$
begin
  if not exists (select from gateledger_private.webhooks) then
    return;
  end if;

  insert into gateledger_private.webhook_outbox (webhook_id, body)
  select w.id, jsonb_build_object(
    'type', type,
    'timestamp', gateledger_private.utc(clock_timestamp()),
    'thread_id', thread.id
  ) || case when to_reviewers and thread.owner is not null then '{}' else jsonb_build_object(
    'task_id', thread.task_id,
    'revision_id', r.revision_id,
    'decision', gateledger_private.status_of(thread.state),
    'message', message,
    'workflow_name', r.workflow_name,
    'task_label', r.task_label
  ) end || case when to_reviewers and thread.owner is null then jsonb_build_object(
    'tool_name', r.tool_name, 'subject', r.subject, 'risk_level', r.risk_level,
    'expires_at', gateledger_private.utc(thread.expires_at)
  ) else '{}' end
  from gateledger_private.webhooks w
  left join gateledger_private.api_keys k on k.id = w.key_id
  join gateledger_private.approval_requests r on r.id = thread.request_id
  where w.gone_at is null and case
    when to_reviewers then w.key_id is null
    else 'key:' || k.id = thread.principal and k.revoked_at is null
  end
  -- A webhook that is being removed is then passed over, and cannot fail the decision.
  for key share of w;
end
$$;

comment on function gateledger_private.enqueue_webhook is
  'Puts news of a thread in the outbox. It never holds a token or a payload. Of an owned key''s thread, the
  reviewers'' webhook gets only what makes a link.';
