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
