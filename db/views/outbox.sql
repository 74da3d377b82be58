-- Where news goes, and how its delivery went.

create or replace view gateledger.webhooks as
select k.name as key_name, w.url, w.gone_at
from gateledger_private.webhooks w
left join gateledger_private.api_keys k on k.id = w.key_id;

comment on view gateledger.webhooks is
  'Where webhooks go. A null key_name is the reviewers'' webhook, and gone_at is when it answered 410.';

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

create or replace view gateledger.notice_targets as
select
  t.id, lower(split_part(t.url, '://', 1)) as service, t.group_name, t.created_at, t.last_result,
  (
    select count(*) from gateledger_private.webhook_outbox o
    where o.notice_target_id = t.id and o.next_attempt_at is not null
  ) as waiting,
  t.person
from gateledger_private.notice_targets t;

comment on view gateledger.notice_targets is
  'Where reviewers are told of threads. Of each URL it shows only the scheme.';
