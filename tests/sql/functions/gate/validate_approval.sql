\ir ../../begin.psql
select plan(29);
select gateledger.apply_policy(example_policy());
select set_config('tap.other', gateledger.create_key('other', '{request}'), true) is null;

create function pg_temp.approved(task text) returns text language sql as $$
  select tap.ask(task, '{"amount": 300, "to": "x"}');
  select tap.review(task, 'approve');
  select set_config('tap.token', tap.poll(task) ->> 'approval_token', true);
$$;
create function pg_temp.outcome(task text, tool text default null, payload jsonb default null, token text default null) returns text
language sql as $$
  select coalesce(gateledger.validate_approval(task, coalesce(token, current_setting('tap.token')), tool, payload) ->> 'reason', 'valid')
$$;

set local role gateledger_requester;
select pg_temp.approved('t') is null;
select is(pg_temp.outcome('t', 'issue_refund', '{"amount": 3000, "to": "x"}'), 'call_mismatch', 'another amount');
select is(pg_temp.outcome('t', 'issue_refund', '{"amount": 300.0000000000000000001, "to": "x"}'), 'call_mismatch', 'every digit counts');
select is(pg_temp.outcome('t', 'issue_refund', '{"amount": 300, "to": "x", "cc": "y"}'), 'call_mismatch', 'one more argument');
select is(pg_temp.outcome('t', 'delete_all', '{"amount": 300, "to": "x"}'), 'call_mismatch', 'another tool');
select is(pg_temp.outcome('t', 'issue_refund'), 'call_mismatch', 'the tool with no arguments');
select is(pg_temp.outcome('u'), 'wrong_task', 'another task');
select is(pg_temp.outcome('t', token => token), 'invalid_token', 'a forged token')
from unnest(array['', 'gla_0_00', left(current_setting('tap.token'), -1) || 'x']) token;
select is(gateledger.validate_approval('t', null) ->> 'reason', 'invalid_token', 'no token');
select set_config('gateledger.credential', current_setting('tap.other'), true) is null;
select is(pg_temp.outcome('t'), 'invalid_token', 'another caller');
select as_service();
select refuses($$select gateledger.require_approval('t', current_setting('tap.token'), 'issue_refund', '{}')$$, 'approval_refused', 'require_approval raises');
select refuses($$select gateledger.require_approval('t', current_setting('tap.token'), null, null)$$, 'invalid_argument', 'and needs the call');

set local synchronous_commit = off;
select is(pg_temp.outcome('t', 'issue_refund', '{"to": "x", "amount": 300}'), 'valid', 'no refusal spent it, and key order is nothing');
select is(current_setting('synchronous_commit'), 'on', 'the spend will be durable');
select is(pg_temp.outcome('t'), 'already_used', 'it is single-use');
select ok(poll('t') ->> 'next_action' = 'stop' and not poll('t') ? 'approval_token', 'polling then gives no token');

select pg_temp.approved('short') is null;
select is(gateledger.validate_approval('short', current_setting('tap.token')) -> 'payload', '{"amount": 300, "to": "x"}', 'the short form returns the call');

select pg_temp.approved('void') is null;
set local role gateledger_admin;
select gateledger.void_tokens();
set local role gateledger_requester;
select is(pg_temp.outcome('void'), 'voided', 'a voided token fails');
select matches(poll('void') ->> 'reason', 'voided', 'and polling mints no new one');

reset role;
select is((select count(*) from gateledger_private.token_uses where refusal is not null), 13::bigint, 'each refusal is recorded');

select ask('no', '{"amount": 300}'), review('no', 'reject'), ask('small', '{"amount": 1}');
update gateledger_private.review_threads set state = 'allow' where task_id = 'no';
select is(array[poll('no') ->> 'status', poll('no') ->> 'next_action'], '{pending_review,wait}', 'a thread''s unsealed state cannot allow a call');
update gateledger_private.review_threads set state = 'approved' where task_id = 'no';
select is(poll('no') ->> 'next_action', 'stop', 'nor approve one');
update gateledger_private.review_threads set state = 'allow', request_id = (select max(id) from gateledger_private.approval_requests)
where task_id = 'no';
select throws_ok($$select poll('no')$$, 'P0002', null, 'nor borrow another request''s answer');

select gateledger.log_event('no', 'note');
select refuses(format('delete from gateledger_private.%I', name), 'append_only', name || ' is append-only')
from unnest('{approval_requests,task_events,reviews,token_uses,policy_versions}'::text[]) name;

select * from finish();
