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
