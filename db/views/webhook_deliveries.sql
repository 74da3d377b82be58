create or replace view gateledger.webhook_deliveries as
select
  o.id, k.name as key_name, w.url, o.body,
  case
    when o.delivered_at is not null then 'delivered'
    when o.next_attempt_at is null then 'failed'
    else 'pending'
  end as status,
  o.attempts, o.last_result, o.created_at, o.next_attempt_at, o.delivered_at
from gateledger_private.webhook_outbox o
join gateledger_private.webhooks w on w.id = o.webhook_id
left join gateledger_private.api_keys k on k.id = w.key_id;

comment on view gateledger.webhook_deliveries is
  'The last 30 days of deliveries. A null key_name is the reviewers'' webhook.';
