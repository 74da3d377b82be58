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

create or replace view gateledger.metrics as
with unsealed as (
  select distinct q.kind, q.row_id from gateledger_private.seal_queue q
  where q.id > 0 and q.kind in ('request', 'event', 'review')
    and (select s.leaf_index from gateledger_private.seals s where s.kind = q.kind and s.row_id = q.row_id) is null
), answers as (
  select t.status, t.bucket, t.answers, t.seconds from gateledger_private.activity_tallies t
  union all
  select r.status, r.bucket, 1, r.seconds
  from unsealed q,
    lateral (select * from gateledger_private.tallied_rows r where r.kind = q.kind and r.row_id = q.row_id limit 1) r
), totals as (
  select status, bucket, sum(answers) as answers, sum(seconds) as seconds from answers group by status, bucket
), by_people as (
  select * from totals where bucket > 0
), open_threads as (
  select count(*) as threads, extract(epoch from pg_catalog.statement_timestamp() - min(t.opened_at)) as age
  from gateledger_private.review_threads t
  where t.state in ('pending_review', 'changes_requested') and t.expires_at > pg_catalog.statement_timestamp()
), backlogs as (
  select pg_catalog.jsonb_build_object('queue', key) as labels, value as backlog
  from pg_catalog.jsonb_each(gateledger.health()) where value ? 'waiting'
), samples (family, suffix, labels, value) as (
  select 'decisions_total', '', pg_catalog.jsonb_build_object('status', s.status),
    (select sum(t.answers) from totals t where t.status = s.status)
  from pg_catalog.unnest(array[
    'allow', 'reject', 'pending_review', 'approved', 'rejected', 'changes_requested', 'expired', 'cancelled'
  ]) s (status)
  union all
  select 'open_threads', '', '{}', threads from open_threads
  union all
  select 'oldest_open_thread_age_seconds', '', '{}', round(greatest(age, 0), 1) from open_threads
  union all
  select 'time_to_answer_seconds', '_bucket',
    pg_catalog.jsonb_build_object('le', replace(b.bucket::text, 'Infinity', '+Inf')),
    (select sum(p.answers) from by_people p where p.bucket <= b.bucket)
  from gateledger_private.answer_buckets b
  union all
  select 'time_to_answer_seconds', '_count', '{}', sum(answers) from by_people
  union all
  select 'time_to_answer_seconds', '_sum', '{}', sum(seconds) from by_people
  union all
  select 'backlog', '', labels, (backlog ->> 'waiting')::numeric from backlogs
  union all
  select 'backlog_oldest_seconds', '', labels, (backlog ->> 'oldest_seconds')::numeric from backlogs
), families (family, type, help) as (
  values
    ('decisions_total', 'counter', 'Answers to requests, by policy, by people, and by expiry or cancellation.'),
    ('open_threads', 'gauge', 'Threads that wait for a person, or for a revision.'),
    ('oldest_open_thread_age_seconds', 'gauge', 'How long the oldest open thread has been open.'),
    ('time_to_answer_seconds', 'histogram', 'From a proposal to its approval, rejection or request for changes.'),
    ('backlog', 'gauge', 'Work that waits for maintenance or delivery.'),
    ('backlog_oldest_seconds', 'gauge', 'How long the oldest of that work has waited.')
)
select
  'gateledger_' || s.family || s.suffix as name, s.labels, coalesce(s.value, 0) as value,
  'gateledger_' || s.family as family, f.type, f.help
from samples s join families f on f.family = s.family;

comment on view gateledger.metrics is
  'What /metrics shows, a row for each sample. The counts are exact, and cost no more as the record grows.';
