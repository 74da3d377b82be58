create or replace view gateledger.webhooks as
select k.name as key_name, w.url, w.gone_at
from gateledger_private.webhooks w
left join gateledger_private.api_keys k on k.id = w.key_id;

comment on view gateledger.webhooks is
  'Where webhooks go. A null key_name is the reviewers'' webhook, and gone_at is when it answered 410.';
