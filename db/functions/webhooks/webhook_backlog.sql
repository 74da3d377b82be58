create or replace function gateledger_private.webhook_backlog()
returns jsonb
language sql stable
begin atomic
  select jsonb_build_object(
    'waiting', count(*),
    'oldest_seconds', greatest(round(extract(epoch from statement_timestamp() - min(o.created_at)), 1), 0)
  )
  from gateledger_private.webhook_outbox o where o.next_attempt_at is not null;
end;

comment on function gateledger_private.webhook_backlog is
  'How many deliveries are unsent, and for how long the oldest has been.';
