\ir ../../begin.psql
select plan(47);
select gateledger.apply_policy(example_policy());
set local role gateledger_requester;

select matches(ask('a.b', '{"amount": 500}') ->> 'thread_id', '^THR-[0-9A-F]{8,}$', 'a review opens a thread');
select is(ask('auto', '{"amount": 5}') -> 'thread_id', 'null', 'an automatic answer has none');
select is(poll('auto') ->> 'next_action', 'execute', 'and can be polled by task');

select refuses($$select review('a.b', 'request_changes')$$, 'invalid_argument', 'changes need a message');
select review('a.b', 'request_changes', '250 at most');
select review('a.b', 'comment', 'Thanks');
select is(poll('a.b') - '{thread_id,expires_at,reason}'::text[], '{"status": "changes_requested", "next_action": "revise", "task_id": "a.b",
  "revision_id": "original", "tool_name": "issue_refund", "policy_version": 1, "message": "250 at most", "comments": ["Thanks"]}', 'a comment does not hide the feedback');
select refuses($$select review('a.b', 'approve')$$, 'stale_revision', 'what was sent back cannot be approved');

select is(revise('a.b', 'r1', 300) ->> 'status', 'pending_review', 'a revision is evaluated afresh');
select is(poll('a.b') -> 'message', 'null', 'and has no feedback yet');
select refuses($$select revise('a.b', 'r1', 250, 'r1')$$, 'duplicate_revision', 'a revision id is used once');
select refuses($$select revise('a.b', 'r2', 250)$$, 'stale_revision', 'an unanswered revision is not replaced blindly');
select refuses($$select revise('a.b', 'r2', 250, 'original')$$, 'stale_revision', 'nor from an old base');
select is(revise('a.b', 'r2', 250, 'r1') ->> 'revision_id', 'r2', 'but from the current one');
select refuses($$select review('a.b', 'approve', revision_id => 'r1')$$, 'stale_revision', 'a review of an old revision is refused');
select ok(poll('a.b') ->> 'status' = 'pending_review' and not poll('a.b') ? 'approval_token', 'and leaves it pending, with no token');
select ok(not review('a.b', 'approve', 'Fine') ? 'approval_token', 'a reviewer never gets the token');
select is(poll('a.b') ->> 'next_action', 'execute', 'the agent does');
select refuses($$select revise('a.b', 'r3', 200, 'r2')$$, 'not_pending', 'a closed thread takes no revision');
select refuses($$select review('a.b', 'reject')$$, 'not_pending', 'nor another verdict');
select refuses($$select gateledger.cancel_thread(poll('a.b') ->> 'thread_id')$$, 'not_pending', 'nor a cancellation');

select ask(task, '{"amount": 500}') from unnest('{down,up,no,gone,late}'::text[]) task;
select is(revise('down', 'r', 50) ->> 'status', 'allow', 'policy can allow a revision');
select is(revise('up', 'r', 9000) ->> 'status', 'reject', 'or reject it');
select refuses($$select review('up', 'approve')$$, 'not_pending', 'which no person can overrule');
select review('no', 'reject');
select is(poll('no') ->> 'next_action', 'replan', 'a rejection means replan');
select gateledger.cancel_thread(poll('gone') ->> 'thread_id');
select matches(gateledger.cancel_thread(poll('gone') ->> 'thread_id')::text, 'cancelled.*"rejected".*"stop"', 'cancelling is safe to repeat');
select make_overdue('late');
select matches(poll('late')::text, 'expired.*"rejected".*"stop"', 'a thread is expired before any sweep');
select refuses($$select review('late', 'approve')$$, 'not_pending', 'and cannot be approved');

select refuses(format('select gateledger.log_event(%s)', arguments), code, arguments)
from (values
  ($$'t', 'revision.other.THR-00000000'$$, 'invalid_argument'),
  ($$'t', 'revision.t.THR-00000000', null, '{}'$$, 'invalid_argument'),
  ($$'t', 'revision.t.THR-00000000', null, '{"revision": {"request_payload": {}, "base_revision": "x"}}'$$, 'invalid_argument'),
  ($$'t', 'revision.t.THR-00000000', null, '{"revision": {"request_payload": {}, "subject": []}}'$$, 'invalid_argument'),
  ($$'t', 'revision.t.THR-00000000', null, '{"revision": {"request_payload": {}}}'$$, 'not_found'),
  ($$'t', 'revision.t.' || (poll('no') ->> 'thread_id'), null, '{"revision": {"request_payload": {}}}'$$, 'not_found')
) cases (arguments, code);
select refuses($$select revise('no', e'a\nb', 1)$$, 'invalid_argument', 'a revision id is one plain line');
select refuses('select gateledger.get_decision()', 'invalid_argument', 'a poll names a thread or a task');
select refuses($$select poll('never')$$, 'not_found', 'a task with no request');

select gateledger.request_decision('i', 'issue_refund', 's', '{"amount": 500}', idempotency_key => 'k');
select review('i', 'reject');
select is(array[answer ->> 'status', answer ->> 'replayed'], '{rejected,true}', 'a replay gives the current state')
from gateledger.request_decision('i', 'issue_refund', 's', '{"amount": 500.0}', idempotency_key => 'k') answer;
select refuses($$select gateledger.request_decision('i', 'issue_refund', 's', '{"amount": 5}', idempotency_key => 'k')$$,
  'idempotency_conflict', 'other content is a conflict');
select gateledger.request_decision('lowered', 'issue_refund', 's', '{"amount": 500}', idempotency_key => 'l'), revise('lowered', 'r1', 5);
select refuses($$select gateledger.request_decision('lowered', 'issue_refund', 's', '{"amount": 500}', idempotency_key => 'l')$$,
  'stale_revision', 'a replay is not allowed because its revision was');
select ask('i', '{"amount": 5}');
select is(poll('i') ->> 'status', 'allow', 'a reused task gives its latest request');

reset role;
select is((select payload - '{thread,decided_at}'::text[] from gateledger.decisions where decision = 'approved'), jsonb_build_object(
  'revision', 'r2', 'tool', 'issue_refund', 'decision', 'approved', 'reviewer', 'reviewer', 'message', 'Fine'),
  'the verdict is precedent, with nothing of the call but its tool');
select is(gateledger.search_decisions('{"gate": "tool_call", "surface": "issue_refund"}') #> '{pagination,total_count}', '3', 'one row a verdict');
select is_empty('select from gateledger.notes', 'and no note');
select is(gateledger.run_maintenance() -> 'expired', '1', 'the sweep records the expiry');
select is(gateledger.run_maintenance() -> 'expired', '0', 'once');

select gateledger.apply_policy('{"tools": {}, "max_open_threads": 1, "thread_expires_in": 600}');
select cmp_ok((gateledger.request_decision('one', 'x', 's', expires_in => 90000) ->> 'expires_at')::timestamptz, '<=',
  clock_timestamp() + interval '601 seconds', 'an agent cannot extend policy''s deadline');
select refuses($$select ask('two', '{}')$$, 'too_many', 'open threads are bounded');
select set_config('tap.thread', poll('one') ->> 'thread_id', true) is null;
select set_config('gateledger.credential', gateledger.create_key('other', '{request}'), true) is null;
select refuses($$select gateledger.get_decision(current_setting('tap.thread'))$$, 'not_found', 'another caller cannot see a thread');

select * from finish();
