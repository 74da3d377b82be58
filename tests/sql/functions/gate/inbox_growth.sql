\ir ../../begin.psql
select plan(2);

select ask('t', '{"amount": 1}') is null;
insert into gateledger_private.review_threads (id, principal, task_id, request_id, state, expires_at)
select 'THR-' || n, t.principal, 'task', t.request_id, case when n > 5700 then 'pending_review' else 'expired' end,
  now() + case when n > 5700 then interval '1 day' else interval '-1 day' end + n * interval '1 second'
from gateledger_private.review_threads t, generate_series(1, 6000) n;
analyze gateledger_private.review_threads;

select cmp_ok(rows_read('select gateledger_private.open_threads(null, null, 10, true)', 'review_threads'), '<', 350::bigint,
  'the inbox is found without reading the closed threads');
select cmp_ok(rows_read('select gateledger_private.closed_threads(null, null, 10)', 'review_threads'), '<', 50::bigint,
  'and so are the latest of those');

select * from finish();
