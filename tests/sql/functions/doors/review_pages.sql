\ir ../../begin.psql
select plan(21);
select gateledger.apply_policy('{"tools": {"deploy": {"default": "review", "reviewers": "release"}}}');

create function tap.inbox(query jsonb) returns jsonb
language sql return gateledger_app.reviews_page(tap.sign_in('reviewer'), ('{"mine": "false"}' || query)::text);
create function tap.tasks(query jsonb) returns jsonb
language sql return jsonb_path_query_array(tap.inbox(query), '$.threads[*].task_id');

select gateledger.request_decision(task, tool, 'Made up', payload::jsonb, risk_level => risk, expires_in => seconds)
from (values
  ('late', 'Bash', '{"command": "echo \"Été\""}', 'critical', 80000),
  ('hours', 'Bash', '{"command": "ls"}', 'low', 5280),
  ('minutes', 'deploy', '{}', 'critical', 800),
  ('seconds', 'Bash', '{"command": "pwd"}', 'low', 100)
) r (task, tool, payload, risk, seconds);
select gateledger.request_decision('twin ' || n, 'Bash', 'Made up', '{"command": "make"}', expires_in => 70000 + n)
from generate_series(1, 30) n;
select gateledger.request_decision('last', 'Bash', 'Made up', '{"command": "id"}', risk_level => 'low');

select is(tasks('{}'), '["seconds", "minutes", "hours", "late", "twin 1", "last"]', 'what expires soon comes before what is risky');
select is(inbox('{}') #> '{threads,4,identical}', '30', 'identical calls are one row');
select is(tasks('{"per_page": 2, "page": 3}'), '["twin 1", "last"]', 'and a page is filled from beyond them');
select is(inbox('{"per_page": 2, "page": 3}') -> 'continues', 'false', 'the last page says so');
select is(tasks(query::jsonb), expected::jsonb, 'filtered by ' || query) from (values
  ('{"tool": "DEPLOY"}', '["minutes"]'),
  ('{"risk": "critical"}', '["minutes", "late"]'),
  ('{"query": "echo \"été"}', '["late"]'),
  ('{"query": "%"}', '[]'),
  ('{"agent": "nobody"}', '[]'),
  ('{"mine": "true", "risk": "critical"}', '["late"]')
) f (query, expected);
select is(gateledger_app.next_thread(sign_in('reviewer'), '{"risk": "critical"}') -> 'thread_id', poll('late') -> 'thread_id',
  'the next thread is one that this person may answer');

select review('twin 1', 'reject'), review('twin 2', 'reject'), make_overdue('last');
select is(tasks('{"closed": "true"}'), '["twin 2", "twin 1", "last"]', 'closed threads are never grouped, and the overdue are among them');
select is(inbox('{"query": "make"}') #> '{threads,0,was_rejected}', 'true', 'a row says that its call was rejected before');

select as_service();
select gateledger.request_decision('big ' || n, 'Write', 'Made up', jsonb_build_object('text', repeat(n::text, 300000)))
from generate_series(1, 2) n;
select array[poll('twin 3') ->> 'thread_id', poll('twin 4') ->> 'thread_id', poll('big 1') ->> 'thread_id', poll('big 2') ->> 'thread_id'] as chosen \gset
select unnest(array[
  is(jsonb_path_query_array(page, '$.calls[*].threads.size()'), '[28, 1]', 'a call is shown once, with every thread that asks for it'),
  is(page -> 'left_out', 'true', 'and one that does not fit whole is left out')
]) from gateledger_app.together_page(sign_in('reviewer'), :'chosen', '{}') page;

create function tap.together(task text, query jsonb default '{}') returns jsonb
language sql return gateledger_app.together_page(tap.sign_in('reviewer'), array[tap.poll(task) ->> 'thread_id'], query::text);
select is(jsonb_path_query_array(together('twin 1'), '$.calls[*].threads.size()'), '[28]',
  'a thread that has closed still leads to those that were identical');
select is(jsonb_path_query_array(together('twin 3', '{"query": "twin 3"}'), '$.calls[*].threads[*].task_id'),
  '["twin 3", "twin 30"]', 'an identical thread that the filter leaves out is not offered');
select is(inbox('{"query": "twin 3"}') #> '{threads,0,identical}', '2', 'nor counted');

select is(gateledger.list_reviews(closed => true) #> '{pagination,total_count}', '3', 'the closed threads are counted');

select gateledger.apply_policy('{"tools": {"pay": {"reviewers": "finance", "approvals": 2}}}'), enrol('finance', 'reviewer');
select ask('pay', '{}', 'pay'), review('pay', 'approve');
select is(array[tasks('{"tool": "pay", "mine": "true"}'), inbox('{"tool": "pay"}') #> '{threads,0,votes}'], '{[],1}',
  'a thread that has this person''s vote is not theirs to answer');
select gateledger.remove_group_member('finance', 'reviewer'), enrol('finance', 'reviewer');
select is(array[tasks('{"tool": "pay", "mine": "true"}'), inbox('{"tool": "pay"}') #> '{threads,0,votes}'], array['["pay"]', '0']::jsonb[],
  'until that vote no longer counts');

select * from finish();
