\ir ../../begin.psql
select plan(27);
select gateledger.apply_policy(example_policy()), gateledger.create_key('other', '{request}') as other \gset

create function tap.again(task text, amount numeric default 500) returns jsonb
language sql return gateledger.request_decision(task, 'issue_refund', 'Refund', jsonb_build_object('amount', amount), rejoin => true);
create function tap.is_new(task text, amount numeric default 500) returns boolean
language sql return tap.again(task, amount) @> '{"status": "pending_review", "rejoined": false}';

set local role gateledger_requester;
select again('t') ->> 'thread_id' as thread \gset
select ok(again('t', 500.0) @> jsonb_build_object('thread_id', :'thread', 'rejoined', true), 'a repeat finds its open thread');
select ok(is_new('u'), 'another task does not');
select ok(is_new('u', 501), 'nor another call');
select set_config('gateledger.credential', :'other', true) is null;
select ok(is_new('t'), 'nor another caller');

select review('t', 'approve');
select again('t') ->> 'approval_token' as token \gset
select is(gateledger.validate_approval('t', :'token', attempt_id => 'a1') -> 'valid', 'true', 'a repeat gets the unspent approval');
select is(gateledger.validate_approval('t', :'token', attempt_id => 'a1') -> 'payload', '{"amount": 500}', 'a lost reply is given again');
select is(gateledger.validate_approval('t', :'token', attempt_id => 'a2') ->> 'reason', 'already_used', 'but not to another attempt');
select is(gateledger.validate_approval('t', :'token') ->> 'reason', 'already_used', 'nor to one with no id');
select is(gateledger.validate_approval('t', :'token', 'issue_refund', '{}', 'a1') ->> 'reason', 'call_mismatch', 'nor for another call');
select ok(is_new('t'), 'once spent, a repeat asks afresh');

select review('t', 'reject', 'No');
select ok(again('t') @> '{"status": "rejected", "message": "No", "rejoined": true}', 'a rejection is heard');
select ok(is_new('t'), 'once');
select review('t', 'request_changes', 'Less');
select ok(again('t') @> '{"status": "changes_requested", "next_action": "replan", "message": "Less"}', 'so is a request for changes');
select is(poll('t') ->> 'next_action', 'stop', 'which ends the thread');
select ok(is_new('t'), 'and is heard once');
select review('t', 'reject'), gateledger.acknowledge_decision(poll('t') ->> 'thread_id');
select ok(is_new('t'), 'what a poll has brought is not heard again');
select is(gateledger.acknowledge_decision(poll('t') ->> 'thread_id') ->> 'status', 'pending_review', 'acknowledging ends no waiting thread');

select revise('t', 'r1', 400);
select is(again('t', 400) -> 'rejoined', 'true', 'the current revision is the call that rejoins');
select ok(is_new('t'), 'and the old one no longer');
select make_overdue('t');
select ok(is_new('t'), 'an expired thread is not rejoined');

select again('late'), review('late', 'approve');
select again('late') ->> 'approval_token' as late \gset
select gateledger.validate_approval('late', :'late', attempt_id => 'a1');
reset role;
select is((select count(*) from gateledger_private.token_uses where refusal is null), 2::bigint, 'a repeated attempt is one spend');
alter table gateledger_private.token_uses disable trigger token_uses_append_only;
update gateledger_private.token_uses set created_at = created_at - interval '61 seconds' where task_id = 'late';
select is(gateledger.validate_approval('late', :'late', attempt_id => 'a1') ->> 'reason', 'already_used', 'and is repeated for a minute only');

select again('void'), review('void', 'approve'), gateledger.void_tokens();
select is(gateledger.validate_approval('t', :'token', attempt_id => 'a1') -> 'valid', 'false', 'voiding ends a repeat');
select ok(is_new('void'), 'and a voided approval is not rejoined');

select gateledger.apply_policy('{"tools": {"issue_refund": {"default": "reject"}}}');
select is(again('void') ->> 'status', 'reject', 'policy answers first');

select gateledger.apply_policy('{"tools": {"issue_refund": {"rules": [
  {"type": "budget", "key": "amount", "per": ["amount"], "within": 600, "value": 1000, "action": "reject"}]}}}');
select again('budget', 700), review('budget', 'approve');
select ok(again('budget', 700) ? 'approval_token', 'an approved call is not rejected for the budget that it filled');
select is(again('elsewhere', 700) ->> 'status', 'reject', 'though its twin is');

select * from finish();
