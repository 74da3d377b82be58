-- What a pause does to each way of getting a permission.
\ir ../../begin.psql
select plan(34);

select gateledger.apply_policy(jsonb_set(example_policy(), '{tools,issue_refund,standing_for}', '3600'));
select gateledger.create_key('bot', '{request}') as bot, gateledger.create_key('other', '{request}') as other \gset
create function tap.ask_as(key text, task text, amount integer default 1, idempotency_key text default null) returns jsonb
language sql begin atomic
  select set_config('gateledger.credential', key, true);
  select gateledger.request_decision(task, 'issue_refund', 'Refund', jsonb_build_object('amount', amount), idempotency_key => idempotency_key, rejoin => true);
end;
create function tap.said(decision jsonb) returns text
language sql return concat_ws(' ', decision ->> 'status', decision ->> 'next_action');

select ask_as('', 'allowed', 1, 'once'), ask_as('', 'open', 200), ask_as('', 'approved', 300), ask_as('', 'standing', 400), ask_as('', 'spent', 500);
select answer('ann', 'approved'), answer('ann', 'standing', standing_for => 600), answer('ann', 'spent');
select poll('approved') ->> 'approval_token' as token, poll('spent') ->> 'approval_token' as spent, poll('open') ->> 'thread_id' as open \gset
select gateledger.validate_approval('spent', :'spent', attempt_id => 'a');
select is(said(ask_as('', 'later', 400)), 'allow execute', 'the standing approval works before the pause');
select count(*) as stored from gateledger.requests \gset

set local role gateledger_admin;
select is(array[gateledger.pause(), gateledger.pause()], '{t,f}', 'a second pause adds nothing');
set local role gateledger_requester;
select throws_ok('select gateledger.resume()', '42501', null, 'an agent cannot resume');

select is(said(ask_as('', 'new', 1, 'unused')), 'reject stop', 'a login''s request is stopped');
select is(said(ask_as(:'bot', 'new')), 'reject stop', 'and a key''s');
select alike(ask_as('', 'new') ->> 'reason', format('The gate is paused by the operator (%s).%%', session_user), 'it says who paused');
select is(said(ask_as('', 'allowed', 1, 'once')), 'reject stop', 'a replay permits nothing');
select is(said(ask_as('', 'approved', 300)), 'reject stop', 'nor does a rejoin');
select is(said(ask_as('', 'later', 400)), 'reject stop', 'nor a standing approval');
select is(said(revise('open', 'r1', 1)), 'reject stop', 'nor a revision that policy would allow');
select is(said(poll('open')), 'pending_review stop', 'a poll keeps its status');
select is(said(poll('allowed')), 'allow stop', 'whatever that is');
select ok(not poll('approved') ? 'approval_token', 'and hands out no token');
select is(gateledger_app.answered_threads(array[:'open']), array[:'open'], 'a waiting poll is woken without NOTIFY too');
select is(gateledger.validate_approval('approved', :'token') - 'message', '{"valid": false, "reason": "paused", "paused": true, "next_action": "stop"}', 'a token is refused');
select throws_ok(format($$select gateledger.require_approval('approved', %L, 'issue_refund', '{"amount": 300}')$$, :'token'), 'GL205', null, 'by require_approval too');
select is(gateledger.validate_approval('spent', :'spent', attempt_id => 'a') -> 'valid', 'false', 'the repeat of a spend is refused');
select alike(gateledger_app.tool_get_decision(:'open') ->> 'text', '%paused by%End your turn%', 'an MCP poll tells the model to stop');
select alike(gateledger_app.tool_validate_approval_token('approved', :'token') ->> 'text', '%paused by%End your turn%', 'as does an MCP spend');
select ok(gateledger.log_event('allowed', 'tool.succeeded') ? 'event_id', 'a call that was running can still be reported');

set local role gateledger_admin;
select is((select count(*) from gateledger.requests), :'stored', 'no paused request was stored');
select gateledger.pause('bot'), gateledger.pause('other', ' t1 ');
select is(array[gateledger.resume(), gateledger.resume()], '{t,f}', 'a second resume lifts nothing');
select throws_ok($$select gateledger.pause(task_id => 't1')$$, 'GL001', null, 'a task needs its key');
select throws_ok($$select gateledger.resume('')$$, 'GL001', null, 'a blank key is not the whole gate');
select throws_ok($$select gateledger.pause('bot', ' ')$$, 'GL001', null, 'a blank task is not the whole key');
select throws_ok($$select gateledger.pause('bto')$$, 'GL004', null, 'a misspelt key is refused');
select gateledger.rotate_key('bot') as bot \gset

set local role gateledger_requester;
select is(said(ask_as(:'bot', 't2')), 'reject stop', 'a key''s pause outlasts the gate''s, and a rotation');
select is(said(ask_as(:'other', 't1')), 'reject stop', 'a task''s pause holds that task');
select is(said(ask_as(:'other', 't2')), 'allow execute', 'and no other task');
select is(said(ask_as('', 't1', 2, 'unused')), 'allow execute', 'nor another caller''s, whose idempotency key was not used up');
select is(poll('open') ->> 'revision_id' || ' ' || said(poll('open')), 'original pending_review wait', 'the open thread is as it was');
select is(gateledger.validate_approval('approved', :'token') -> 'valid', 'true', 'the token was not lost');

reset role;
select gateledger.checkpoint();
select results_eq($$
  select action, subject, details ->> 'task_id' from gateledger.admin_events e join gateledger.sealed_log s on (s.kind, s.id) = ('admin_event', e.id)
  where action like 'pause.%' order by action, subject nulls first
$$, $$values ('pause.lifted', null, null), ('pause.made', null, null), ('pause.made', 'bot', null), ('pause.made', 'other', 't1')$$, 'each act is sealed');
select changes as changes from gateledger_private.control_changes \gset
select gateledger.pause();
select cmp_ok((select changes from gateledger_private.control_changes), '>', :'changes', 'a pause makes older snapshots unfit');

select * from finish();
