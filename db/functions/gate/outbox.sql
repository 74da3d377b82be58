-- Delivering webhooks: any number of servers claim what is due, and report how it went.

create or replace function gateledger_private.retry_at(attempt integer)
returns timestamptz
language sql stable parallel safe
-- 2 seconds, doubling up to an hour: about a day in all.
return case when attempt < 35 then now() + make_interval(secs => least(2 ^ attempt, 3600)) end;

comment on function gateledger_private.retry_at is
  'When to try again after this attempt has failed, or null to give up.';

create or replace function gateledger_private.parse_retry_after(header text)
returns timestamptz
language plpgsql stable strict
as $$
declare
  v_latest timestamptz := now() + interval '24 hours';
begin
  if header ~ '^[0-9]{1,9}$' then
    return least(now() + make_interval(secs => header::integer), v_latest);
  elsif header ~ '^[A-Z][a-z]{2}, [0-9]{2} [A-Z][a-z]{2} [0-9]{4} [0-9:]{8} GMT$' then
    return least(header::timestamptz, v_latest);
  end if;
  return null;
exception when data_exception then
  return null;
end
$$;

comment on function gateledger_private.parse_retry_after is
  'The moment that a Retry-After header names, at most a day ahead. Null when it is neither seconds nor an HTTP date.';

create or replace function gateledger_private.signed_delivery(
  delivery gateledger_private.webhook_outbox, webhook gateledger_private.webhooks, public_url text
)
returns jsonb
language plpgsql volatile
as $$
declare
  v_timestamp text := floor(extract(epoch from clock_timestamp()))::text;
  v_body jsonb := delivery.body;
  v_secrets bytea[] := array[webhook.secret];
begin
  if webhook.key_id is null then
    v_body := v_body || jsonb_build_object('url', public_url || '/reviews/' || (v_body ->> 'thread_id'));
  end if;
  if webhook.old_secret_until > now() then
    v_secrets := v_secrets || webhook.old_secret;
  end if;

  return jsonb_build_object(
    'id', delivery.id, 'attempt', delivery.attempts, 'url', webhook.url, 'body', v_body::text,
    'headers', jsonb_build_object(
      'content-type', 'application/json',
      'webhook-id', delivery.id,
      'webhook-timestamp', v_timestamp,
      'webhook-signature', (
        select string_agg('v1,' || encode(signature, 'base64'), ' ')
        from unnest(v_secrets) secret,
          gateledger_private.hmac_sha256(concat_ws('.', delivery.id, v_timestamp, v_body::text), secret) signature
      )
    )
  );
end
$$;

comment on function gateledger_private.signed_delivery is 'What to post, signed as Standard Webhooks specifies.';

create or replace function gateledger_private.forget_deliveries()
returns void
language sql volatile
begin atomic
  delete from gateledger_private.webhook_outbox o where o.id in (
    select done.id from gateledger_private.webhook_outbox done
    where done.next_attempt_at is null and done.created_at < now() - interval '30 days'
    limit 1000 for update skip locked
  );
end;

comment on function gateledger_private.forget_deliveries is 'Deletes a batch of the deliveries that ended a month ago.';

create or replace function gateledger_app.claim_webhooks(most integer, public_url text)
returns jsonb
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  -- A receiver that hangs holds up this many deliveries of its own, and nobody else's.
  v_share constant integer := 5;
  -- A claim is a lease, longer than a delivery may take. If its server dies, another one takes over.
  v_lease_end timestamptz := now() + interval '20 seconds';
  v_claimed jsonb;
begin
  if pg_is_in_recovery() then
    return '[]'::jsonb;
  end if;

  with receivers as (
    select w.id, v_share - (
      select count(*) from gateledger_private.webhook_outbox o where o.webhook_id = w.id and o.leased_until > now()
    ) as room
    from gateledger_private.webhooks w
    where w.gone_at is null and (w.paused_until is null or w.paused_until <= now())
  ), due as (
    select next.id
    from receivers r, lateral (
      select o.id, o.next_attempt_at from gateledger_private.webhook_outbox o
      where o.webhook_id = r.id and o.next_attempt_at <= now()
      order by o.next_attempt_at limit greatest(r.room, 0)
      for update skip locked
    ) next
    -- When there is no room for all, each receiver gets a first delivery before any gets a second.
    order by row_number() over (partition by r.id order by next.next_attempt_at) - r.room, next.next_attempt_at
    limit most
  ), claimed as (
    update gateledger_private.webhook_outbox o
    set attempts = o.attempts + 1, next_attempt_at = v_lease_end, leased_until = v_lease_end
    where o.id = any (array(select id from due))
    returning o
  )
  select coalesce(jsonb_agg(gateledger_private.signed_delivery(c.o, w, public_url) order by (c.o).created_at), '[]')
  into v_claimed
  from claimed c join gateledger_private.webhooks w on w.id = (c.o).webhook_id;
  return v_claimed;
end
$$;

comment on function gateledger_app.claim_webhooks is 'Leases the deliveries that are due, a few for each receiver.';

create or replace function gateledger_app.finish_webhook(
  id uuid, attempt integer, http_status integer, failure text, retry_after text default null
)
returns void
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_delivered boolean := coalesce(http_status between 200 and 299, false);
  v_pause_end timestamptz := gateledger_private.parse_retry_after(retry_after);
  v_webhook_id bigint := (select o.webhook_id from gateledger_private.webhook_outbox o where o.id = finish_webhook.id);
begin
  -- The webhook before its deliveries, which is the order in which removing it locks them.
  perform from gateledger_private.webhooks w where w.id = v_webhook_id for no key update;

  update gateledger_private.webhook_outbox o
  set last_result = coalesce('HTTP ' || http_status, failure),
    delivered_at = case when v_delivered then now() end,
    next_attempt_at = case when not v_delivered then gateledger_private.retry_at(attempt) end,
    leased_until = null
  -- A failure counts only while its attempt holds the lease: a later attempt or a new URL takes that away.
  where o.id = finish_webhook.id and o.delivered_at is null
    and (v_delivered or (o.attempts = attempt and o.leased_until is not null));
  if v_delivered or not found then
    return;
  end if;

  if http_status = 410 then
    update gateledger_private.webhooks w set gone_at = now() where w.id = v_webhook_id;
    update gateledger_private.webhook_outbox o set next_attempt_at = null, leased_until = null, last_result = 'HTTP 410'
    where o.webhook_id = v_webhook_id and o.next_attempt_at is not null;
  elsif v_pause_end is not null or http_status in (429, 502, 504) then
    -- The receiver is overloaded, so its other deliveries wait too.
    update gateledger_private.webhooks w
    set paused_until = greatest(w.paused_until, coalesce(v_pause_end, now() + interval '5 seconds'))
    where w.id = v_webhook_id;
  end if;
end
$$;

comment on function gateledger_app.finish_webhook is
  'Records how an attempt ended, and schedules the next. 410 ends the webhook, and Retry-After pauses it.';

create or replace function gateledger_private.webhook_backlog()
returns jsonb
language sql stable
begin atomic
  select jsonb_build_object(
    'waiting', count(*),
    'oldest_seconds', greatest(round(extract(epoch from statement_timestamp() - min(oldest.created_at)), 1), 0)
  )
  from (
    select o.created_at from gateledger_private.webhook_outbox o
    where o.next_attempt_at is not null order by o.created_at limit 10000
  ) oldest;
end;

comment on function gateledger_private.webhook_backlog is
  'How many webhooks and notices are unsent, counting up to 10,000, and for how long the oldest has been.';
