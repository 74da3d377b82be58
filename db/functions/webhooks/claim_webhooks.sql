create or replace function gateledger_app.claim_webhooks(most integer, public_url text)
returns jsonb
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_timestamp text := floor(extract(epoch from clock_timestamp()))::text;
  v_claimed jsonb;
begin
  if pg_is_in_recovery() then
    return '[]'::jsonb;
  end if;

  -- A claim is a lease, longer than a delivery may take. If its server dies, another one takes over.
  with due as (
    select o.id from gateledger_private.webhook_outbox o
    where o.next_attempt_at <= now() order by o.next_attempt_at limit most
    for update skip locked
  ), claimed as (
    update gateledger_private.webhook_outbox o
    set attempts = o.attempts + 1, next_attempt_at = now() + interval '20 seconds'
    from due where o.id = due.id
    returning o.*
  )
  select coalesce(jsonb_agg(jsonb_build_object(
    'id', c.id, 'attempt', c.attempts, 'url', w.url, 'body', sent.body,
    'headers', jsonb_build_object(
      'content-type', 'application/json',
      'webhook-id', c.id,
      'webhook-timestamp', v_timestamp,
      'webhook-signature', 'v1,'
        || encode(gateledger_private.hmac_sha256(concat_ws('.', c.id, v_timestamp, sent.body), w.secret), 'base64')
    )
  ) order by c.created_at), '[]')
  into v_claimed
  from claimed c
  join gateledger_private.webhooks w on w.id = c.webhook_id,
  lateral (
    select (c.body || case
      when w.key_id is null then jsonb_build_object('url', public_url || '/reviews/' || (c.body ->> 'thread_id'))
      else '{}'
    end)::text
  ) sent (body);
  return v_claimed;
end
$$;

comment on function gateledger_app.claim_webhooks is
  'Leases the deliveries that are due, each signed as Standard Webhooks specifies.';
