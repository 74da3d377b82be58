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
