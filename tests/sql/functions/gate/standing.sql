\ir ../../begin.psql
select plan(32);

create function tap.set_tool(settings jsonb) returns integer
language sql security definer return gateledger.apply_policy(jsonb_build_object('tools', jsonb_build_object('issue_refund', settings)));
create function tap.status(amount integer) returns text
language sql return tap.ask('again', jsonb_build_object('amount', amount)) ->> 'status';
create function tap.stand(person text, amount integer, seconds integer default 600) returns jsonb
language sql begin atomic
  select tap.ask('s' || amount, jsonb_build_object('amount', amount));
  select tap.answer(person, 's' || amount, standing_for => seconds);
end;
select enrol('finance', 'ann', 'bob', 'cy'), enrol('guests', 'gus'), gateledger.create_key('other', '{request}') as other \gset

select set_tool('{}');
select refuses($$select stand('ann', 1)$$, 'forbidden', 'standing approvals are off by default');
select set_tool('{"standing_for": 600, "reviewers": "finance"}');
select refuses($$select stand('ann', 1, 601)$$, 'invalid_argument', 'policy limits their length');
select stand('ann', 1);
select matches(ask('again', '{"amount": 1}')::text, '"ann allowed this exact call until .*"allow"', 'the same call is allowed, in her name');
select is(status(2), 'pending_review', 'another call is not');
select set_config('gateledger.credential', :'other', true) is null;
select is(gateledger.request_decision('t', 'issue_refund', 's', '{"amount": 1}') ->> 'status', 'pending_review', 'nor another caller''s');
select ok(gateledger_app.approvals_page(sign_in('gus'), '{}') -> 'approvals' @> '[{"task_id": "s1", "approvers": ["ann"], "may_withdraw": false}]', 'it is listed');
select isnt(gateledger.get_review(id) #>> '{outcome,standing_until}', null, 'and on its thread') from gateledger.threads where task_id = 's1';
select gateledger.checkpoint() is null;
select isnt_empty($$select from gateledger.sealed_log where kind = 'review' and leaf::jsonb #>> '{fields,standing_until}' is not null$$, 'and sealed');

select set_tool('{"standing_for": 600, "default": "reject"}');
select is(status(1), 'reject', 'it never overrides a rejection');
select set_tool('{"standing_for": 600, "rules": [{"type": "budget", "within": 600, "value": 1, "action": "review"}]}');
select is(status(1), 'pending_review', 'nor a budget');
select set_tool('{"standing_for": 600, "approvals": 2}');
select is(status(1), 'pending_review', 'nor a need for more approvers');
select refuses($$select stand('ann', 3)$$, 'forbidden', 'which also takes it off offer');
select set_tool('{"standing_for": 600, "reviewers": "guests"}');
select is(status(1), 'pending_review', 'nor a need for other reviewers');
select set_tool('{}');
select is(status(1), 'pending_review', 'policy can switch it off');
select set_tool('{"standing_for": 600, "reviewers": "finance"}');
select is(status(1), 'allow', 'and on again');

select spend_token('s1');
select refuses($$select take_back('gus', 's1')$$, 'forbidden', 'an outsider cannot withdraw it');
select is(take_back('bob', 's1') ->> 'approval', 'spent', 'a reviewer can, after the first call ran');
select is(status(1), 'pending_review', 'and the call needs review again');
update gateledger_private.review_threads set standing_until = now() + interval '1 hour' where task_id = 's1';
select is(status(1), 'pending_review', 'a thread''s unsealed state cannot bring it back');

select ask('twin', '{"amount": 4}'), stand('ann', 4), answer('bob', 'twin', 'reject');
select is(status(4), 'pending_review', 'a person''s later rejection of the call ends it');
select stand('cy', 5), gateledger.disable_person('cy');
select is(status(5), 'pending_review', 'so does disabling its giver');
select stand('ann', 6), gateledger.void_tokens();
select is(status(6), 'pending_review', 'and voiding tokens');
select stand('ann', 7, 1), pg_sleep(1);
select is(status(7), 'pending_review', 'and time');
select is(gateledger_app.approvals_page(sign_in('ann'), '{}') -> 'approvals', '[]', 'none of those is listed');
select is_empty($$
  select task_id from gateledger.threads where gateledger.get_review(id) #>> '{outcome,standing_until}' is not null
$$, 'nor does its thread say that it holds');

select ask('unspent', '{"amount": 8}'), answer('ann', 'unspent');
select poll('unspent') ->> 'approval_token' as token \gset
select ok(gateledger_app.approvals_page(sign_in('ann'), '{"unspent": "true"}') -> 'approvals' @> '[{"task_id": "unspent"}]', 'an unspent approval is listed');
select is(take_back('bob', 'unspent', 'Wrong order') ->> 'approval', 'withdrawn', 'and can be withdrawn');
select is(take_back('bob', 'unspent') ->> 'approval', 'withdrawn', 'twice');
select is(gateledger.validate_approval('unspent', :'token') ->> 'reason', 'withdrawn', 'its token is refused');
select ok(poll('unspent') @> '{"status": "approved", "next_action": "stop", "message": "Wrong order"}' and not poll('unspent') ? 'approval_token',
  'and the agent is told to stop, and why');
select ask('spent', '{"amount": 9}'), answer('ann', 'spent'), spend_token('spent');
select refuses($$select take_back('ann', 'spent')$$, 'not_pending', 'a spent approval cannot be withdrawn');
select ask('open', '{"amount": 9}');
select refuses($$select take_back('ann', 'open')$$, 'not_pending', 'nor one that was never given');

select * from finish();
