-- A permission lasts only while the policy in force would give it.
\ir ../../begin.psql
select plan(27);

create function tap.set_tool(settings jsonb) returns integer
language sql return gateledger.apply_policy(jsonb_build_object('tools', jsonb_build_object('issue_refund', settings)));
create function tap.approved(task text, payload jsonb, person text default 'ann') returns text
language sql begin atomic
  select tap.ask(task, payload);
  select tap.answer(person, task);
  select set_config('tap.' || task, tap.poll(task) ->> 'approval_token', true);
end;
create function tap.spent(task text, payload jsonb default null) returns text
language sql return coalesce(gateledger.validate_approval(task, current_setting('tap.' || task), null, payload) ->> 'reason', 'valid');
create function tap.told(decision jsonb) returns text
language sql return concat_ws(' ', decision ->> 'status', decision ->> 'next_action', case when decision ? 'approval_token' then 'token' end);
create function tap.again(task text, payload jsonb, key text default null) returns text
language sql return tap.told(gateledger.request_decision(task, 'issue_refund', 's', payload, idempotency_key => key, rejoin => key is null));
select enrol('finance', 'ann', 'bob'), enrol('guests', 'gus', 'hal');

select approved('a', '{"amount": 1}'), approved('b', '{"amount": 2}'), approved('c', '{"amount": 3}', 'gus');
select poll('a') ->> 'thread_id' as thread, set_tool('{"default": "reject"}') \gset
select is(spent('a'), 'policy_rejects', 'a token is refused once policy rejects its call');
select is(told(poll('a')), 'approved stop', 'and a poll does not offer it');
select is(again('a', '{"amount": 1}'), 'reject replan', 'nor a rejoin');
select set_tool('{"approvals": 2}');
select is(spent('a'), 'approvers_missing', 'or wants a second approver');
select is(told(gateledger.get_decision(:'thread')), 'approved stop', 'which a poll knows too');
select is(again('b', '{"amount": 2}'), 'pending_review wait', 'so a rejoin asks afresh');
select set_tool('{"reviewers": "finance"}');
select is(spent('c'), 'approvers_missing', 'or one from another group');
select is(spent('a'), 'valid', 'a policy that the approval satisfies lets it be spent');
select set_tool('{"default": "allow"}');
select is(spent('c'), 'valid', 'as does one that allows the call');

select set_tool('{}'), approved('d', '{"amount": 4}', 'hal'), gateledger.disable_person('hal');
select is(spent('d'), 'approvers_missing', 'an approver who was disabled since does not count');

select set_tool('{"reviewers": "finance", "approvals": 2}'), ask('two', '{}'), set_tool('{"reviewers": "finance"}');
select is(answer('ann', 'two') ->> 'status', 'pending_review', 'of two counts for one group, the larger is needed');

select set_tool('{"redact": ["pin"]}'), approved('e', '{"pin": "0000"}'), approved('f', '{"pin": "7391"}');
select set_tool('{"rules": [{"type": "one_of", "key": "pin", "values": ["0000"], "action": "reject"}]}');
select is(spent('e', '{"pin": "0000"}'), 'policy_rejects', 'a spend is judged on the true payload');
select is(told(poll('f')), 'approved execute token', 'a poll cannot know that, and offers the token');
select is(spent('f', '{"pin": "7391"}'), 'valid', 'which another value can spend');

select set_tool('{"rules": [{"type": "budget", "key": "cost", "within": 600, "value": 100, "action": "reject", "optional": true}]}');
select approved('g', '{"cost": 60}'), approved('h', '{"cost": 40}');
select is(spent('g'), 'valid', 'a call''s own hold on a budget counts once');
select set_tool('{"rules": [{"type": "budget", "key": "cost", "within": 600, "value": 70, "action": "reject", "optional": true}]}');
select is(spent('h'), 'policy_rejects', 'and a smaller budget refuses it');

select set_tool('{"rules": [
  {"type": "budget", "key": "fee", "within": 600, "value": 100, "action": "review", "reviewers": "finance", "optional": true}]}');
select approved('i', '{"fee": 60}', 'gus'), approved('j', '{"fee": 70}');
select is(spent('i'), 'valid', 'a later call that overfills a budget takes nothing from an earlier approval');

select set_tool('{"default": "allow", "rules": [
  {"type": "budget", "key": "tip", "within": 600, "value": 100, "action": "reject", "optional": true}]}');
select again('m', '{"tip": 100}', 'm');
select is(again('m', '{"tip": 100}', 'm'), 'allow execute', 'a repeat is not rejected for the budget that it filled');

select set_tool('{"default": "allow", "keep_payload": false}');
select is(again('k', '{"n": 1}', 'k') || ', ' || again('k', '{"n": 1}', 'k'), 'allow execute, allow execute', 'a repeat is allowed');
select set_tool('{"default": "allow"}'), again('l', '{"n": 2}', 'l');
select set_tool('{"default": "reject", "rules": [{"type": "one_of", "key": "n", "values": [1], "action": "allow"}]}');
select is(again('k', '{"n": 1}', 'k'), 'allow execute', 'under any policy that allows its true payload');
select is(told(poll('k')), 'allow execute', 'and a poll does not judge a payload that was not kept');
select is(again('l', '{"n": 2}', 'l'), 'reject replan', 'but not under one that rejects it');
select is(told(poll('l')), 'allow stop', 'when a poll says to stop');
select set_tool('{}');
select is(again('k', '{"n": 1}', 'k'), 'reject replan', 'nor under one that wants a person');
select is((select count(*) from gateledger.requests where task_id = 'k'), 1::bigint, 'it is still one request');

select set_tool('{}'), again('n', '{}', 'n'), answer('ann', 'n');
select is(again('n', '{}', 'n'), 'approved execute token', 'the repeat of an approved request has its token');
select set_tool('{"default": "reject"}');
select is(again('n', '{}', 'n'), 'approved stop', 'until policy rejects it');

select * from finish();
