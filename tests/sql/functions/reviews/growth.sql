-- The planner takes a thread's state and its deadline for unrelated, so it expects few open ones in a long history.
\ir ../../begin.psql
select plan(1);

select ask('t', '{"amount": 1}') is null;
insert into gateledger_private.review_threads (id, principal, task_id, request_id, state, expires_at)
select 'THR-' || n, t.principal, 'task', t.request_id, case when n > 5700 then 'pending_review' else 'expired' end,
  now() + case when n > 5700 then interval '1 day' else interval '-1 day' end + n * interval '1 second'
from gateledger_private.review_threads t, generate_series(1, 6000) n;
analyze gateledger_private.review_threads;

select cmp_ok(rows_read('select count(*) from gateledger_private.open_threads(10)', 'review_threads'), '<', 50::bigint,
  'the top of the inbox is found without reading every open thread');

select * from finish();
