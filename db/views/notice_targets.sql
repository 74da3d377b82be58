create or replace view gateledger.notice_targets as
select
  t.id, lower(split_part(t.url, '://', 1)) as service, t.group_name, t.created_at, t.last_result,
  (
    select count(*) from gateledger_private.webhook_outbox o
    where o.notice_target_id = t.id and o.next_attempt_at is not null
  ) as waiting
from gateledger_private.notice_targets t;

comment on view gateledger.notice_targets is
  'Where reviewers are told of threads. Of each URL it shows only the scheme.';
