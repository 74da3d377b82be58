\ir ../../begin.psql
select plan(5);

select ask('t', '{"amount": 1}') is null;
insert into gateledger_private.review_threads (id, principal, task_id, request_id, state, expires_at)
select 'THR-' || n, t.principal, 'task', t.request_id, case when n > 5700 then 'pending_review' else 'expired' end,
  now() + case when n > 5700 then interval '1 day' else interval '-1 day' end + n * interval '1 second'
from gateledger_private.review_threads t, generate_series(1, 6000) n;
analyze gateledger_private.review_threads;

select cmp_ok(rows_read('select gateledger_private.open_threads(null, null, 10, true)', 'review_threads'), '<', 50::bigint,
  'the top of the inbox is found without reading every open thread');
select cmp_ok(rows_read('select gateledger_private.closed_threads(null, null, 10)', 'review_threads'), '<', 50::bigint,
  'and so are the latest closed ones');

update gateledger_private.review_threads set state = 'pending_review', expires_at = expires_at + interval '3 days',
  principal = 'key:' || abs(hashtext(id) % 10), call_digest = id;
analyze gateledger_private.review_threads;
select cmp_ok(rows_read('select gateledger_private.open_threads(null, null, 10, true)', 'review_threads'), '<', 150::bigint,
  'ten callers with 6,000 open threads cost a few rows each');

update gateledger_private.review_threads set principal = 'key:1', call_digest = 'same' where id like 'THR-1%';
select cmp_ok(rows_read('select gateledger_private.open_threads(null, null, 10, true)', 'review_threads'), '<', 3500::bigint,
  'and 1,100 repeats that the statistics have not seen are not each compared with every other');

update gateledger_private.review_threads set state = 'expired' where id not like 'THR-599_';
analyze gateledger_private.review_threads;
update gateledger_private.review_threads set state = 'pending_review', call_digest = id;
select cmp_ok(rows_read('select gateledger_private.open_threads(null, null, 10, true)', 'review_threads'), '<', 150::bigint,
  'nor does a flood that they have not seen cost more');

select * from finish();
