-- One caller can neither see nor change another's tasks, although both use the same task id.
\ir ../../begin.psql
select plan(11);

select gateledger.apply_policy(example_policy());
select gateledger.create_key('mine', '{request}') as mine, gateledger.create_key('theirs', '{request}') as theirs \gset
set local role gateledger_requester;

set local gateledger.credential = :'mine';
select gateledger.request_decision('t', 'issue_refund', 's', '{"amount": 500}', idempotency_key => 'k') ->> 'thread_id'
  as thread \gset
select gateledger.log_event('t', 'my.event');

set local gateledger.credential = :'theirs';
select refuses(format('select gateledger.get_decision(%L)', :'thread'), 'not_found', 'no poll by thread');
select refuses($$select gateledger.get_decision(task_id => 't')$$, 'not_found', 'no poll by task');
select refuses(format('select gateledger.cancel_thread(%L)', :'thread'), 'not_found', 'no cancelling');
select refuses(format('select gateledger.log_event(%L, %L, null, %L)', 't', 'revision.t.' || :'thread',
  '{"revision": {"revision_id": "r", "tool_name": "issue_refund", "subject": "s", "request_payload": {"amount": 1}}}'
), 'not_found', 'no revising');
select is(gateledger.request_decision('t', 'issue_refund', 'theirs', '{"amount": 1}', idempotency_key => 'k') -> 'replayed',
  'false', 'no replay under the same idempotency key');
select gateledger.log_event('t', 'their.event');
select gateledger.validate_approval('t', 'their guess');

select as_service();
select refuses($$select gateledger.get_decision(task_id => 't')$$, 'not_found', 'nor does the login behind both keys');

set local gateledger.credential = :'mine';
select is(gateledger.get_decision(task_id => 't') - '{reason,expires_at,policy_version,message}'::text[],
  jsonb_build_object('status', 'pending_review', 'next_action', 'wait', 'task_id', 't', 'thread_id', :'thread',
    'revision_id', 'original', 'tool_name', 'issue_refund'), 'the thread is as its caller left it');

select sign_in('reviewer') is null;
set local role gateledger_human;
select gateledger.get_review(:'thread') -> 'timeline' as timeline \gset
select is(jsonb_path_query_array(:'timeline', '$[*].event_type'), '["my.event"]', 'the timeline has its own events');
select is(jsonb_path_query_array(:'timeline', '$[*].kind'), '["request", "event"]', 'and nothing else of the other''s');

reset role;
select gateledger.revoke_key('theirs');
set local role gateledger_requester;
set local gateledger.credential = :'theirs';
select refuses($$select gateledger.get_decision(task_id => 't')$$, 'unauthenticated', 'a revoked key is nobody');
set local gateledger.credential = 'glk_guess';
select refuses($$select gateledger.get_decision(task_id => 't')$$, 'unauthenticated', 'a wrong key is not the login');

select * from finish();
