\ir ../../begin.psql
select plan(9);

select ask('flood', '{}', 'flood') is null, ask('quiet', '{"file": "notes"}', 'lonely') is null;
update gateledger_private.review_threads set principal = 'key:another', risk_level = 'low' where task_id = 'quiet';
insert into gateledger_private.review_threads (id, principal, task_id, request_id, state, expires_at, risk_level, call_digest)
select 'THR-' || n, t.principal, 'flood', t.request_id, 'pending_review', now() + interval '10 minutes', 'critical', n
from gateledger_private.review_threads t, generate_series(1, 10000) n where t.task_id = 'flood';

create function tap.tasks(query jsonb) returns jsonb
language sql return jsonb_path_query_array(gateledger_app.reviews_page(tap.sign_in('reviewer'), query::text), '$.threads[*].task_id');

select is(tasks('{"per_page": 7}'), '["flood", "flood", "flood", "flood", "flood", "quiet", "flood"]',
  'ten thousand critical threads of one caller put only five before another caller''s');
select is(jsonb_path_query_array(gateledger.list_reviews(per_page => 7), '$.threads[*].task_id'), tasks('{"per_page": 7}'),
  'list_reviews has the same order');
select is(gateledger.list_reviews(page => 2, per_page => 5) #>> '{threads,0,task_id}', 'quiet', 'on every page');
select is(tasks(query), '["quiet"]', 'a filter looks past them all: ' || query::text)
from unnest('{"{\"tool\": \"lonely\"}", "{\"risk\": \"low\"}", "{\"query\": \"notes\"}"}'::jsonb[]) query;
select is(gateledger_app.next_thread(sign_in('reviewer'), '{"tool": "lonely"}') ->> 'thread_id',
  (select id from gateledger_private.review_threads where task_id = 'quiet'), 'and so does the way to the next thread');

update gateledger_private.review_threads
set state = 'cancelled', changed_at = now() - case task_id when 'quiet' then interval '1 hour' else '0' end;
select is(tasks('{"closed": "true", "tool": "lonely"}'), '["quiet"]', 'nor do they hide it once they are closed');
select is(gateledger.list_reviews(closed => true) #> '{pagination,total_count}', '10002', 'all of which are counted');

select * from finish();
