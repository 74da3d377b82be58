create or replace view gateledger_private.answer_buckets (bucket) as
select pg_catalog.unnest('{10,30,60,300,900,3600,14400,86400,Infinity}'::numeric[]);

comment on view gateledger_private.answer_buckets is
  'The upper bounds, in seconds, of the histogram of time to an answer.';

create or replace view gateledger_private.tallied_rows (kind, row_id, status, bucket, seconds) as
select 'request'::text, r.id, r.status, 0::numeric, 0::numeric from gateledger_private.approval_requests r
union all
select 'event'::text, e.id, pg_catalog.split_part(e.event_type, '.', 2), 0::numeric, 0::numeric
from gateledger_private.task_events e
where e.source = 'gate' and e.event_type in ('thread.expired', 'thread.cancelled')
union all
select 'review'::text, v.id,
  case v.action when 'approve' then 'approved' when 'reject' then 'rejected' else 'changes_requested' end,
  (select min(b.bucket) from gateledger_private.answer_buckets b where b.bucket >= waited.seconds), waited.seconds
from gateledger_private.reviews v
join gateledger_private.approval_requests r on r.id = v.request_id
cross join lateral (select greatest(extract(epoch from v.created_at - r.created_at), 0)) waited (seconds)
where v.action in ('approve', 'reject', 'request_changes');

comment on view gateledger_private.tallied_rows is
  'Each row of the record that answers a request, by its kind in the sealed log. A person''s answer has the time it '
  'took.';
