\ir ../../begin.psql
select plan(17);
select gateledger.apply_policy(example_policy()), gateledger.create_key('other', '{request}') as other \gset

create function tap.asked(key text, amount numeric) returns jsonb
language sql return gateledger.request_decision('t', 'issue_refund', 'Refund', jsonb_build_object('amount', amount), idempotency_key => key, rejoin => true);
create function tap.outcomes() returns text[] security definer
language sql return array(select concat_ws(' ', ran::text, outcome) from gateledger.requests order by id);
create function tap.nobody_waits() returns jsonb security definer
language sql return (select gateledger_private.thread_json(t, r) -> 'nobody_waits' from gateledger_private.review_threads t join gateledger_private.approval_requests r on r.id = t.request_id);

set local role gateledger_requester;
select asked('id1-small', 5), asked('id2-small', 5), asked('id3-small', 5), asked('id4-huge', 9000000);
select asked('id5-large', 500) ->> 'thread_id' as thread \gset

select is(nobody_waits(), 'false', 'a caller that has said nothing may be waiting');
select gateledger.mark_waiting(:'thread', 0);
select is(nobody_waits(), 'true', 'one that has stopped is not');
select is(asked('id6-large', 500) ->> 'thread_id', :'thread', 'its thread can be rejoined');
select gateledger.mark_waiting(:'thread', 60);
select is(nobody_waits(), 'false', 'and waited on again');
select throws_ok(format('select gateledger.mark_waiting(%L, 3601)', :'thread'), 'GL001', null, 'for an hour at most');

select is(gateledger.report_outcome('t', 'succeeded', '{large,huge}') -> 'request_id', 'null', 'a call with no permission takes no report');
select gateledger.report_outcome('t', 'failed', '{id1,small}');
select is(outcomes(), '{true failed,"","",false,false}', 'the first mark wins');
select gateledger.report_outcome('t', 'succeeded', '{small}'), gateledger.report_outcome('t', 'ran', '{small}');
select is(outcomes(), '{true failed,true ran,true succeeded,false,false}', 'equal calls take a report each');
select is(gateledger.report_outcome('t', 'ran', '{small}') -> 'request_id', 'null', 'and no second one');

select gateledger.log_event('t', 'tool.ran', null, '{"gate_request_id": 4}');
select is((outcomes())[4:], '{false,false}', 'no event says that a call ran without permission');

select review('t', 'approve', 'Only once');
select gateledger.validate_approval('t', poll('t') ->> 'approval_token'), asked('id7-small', 5);
select is(gateledger.report_outcome('u', 'ran', '{large}') -> 'request_id', 'null', 'another task cannot report it');
select is(gateledger.report_outcome('t', 'failed', '{id6,large}') ->> 'message', 'Only once', 'a retry finds the request that it rejoined');
select is((outcomes())[5], 'true failed', 'which has its outcome');
select throws_ok($$select gateledger.report_outcome('t', 'fine', '{a}')$$, 'GL001', null, 'an outcome is one of three');
select throws_ok($$select gateledger.report_outcome('t', 'ran', '{""}')$$, 'GL001', null, 'a mark is not empty');

select set_config('gateledger.credential', :'other', true) is null;
select is(gateledger.report_outcome('t', 'ran', '{small}') -> 'request_id', 'null', 'another caller cannot report it');
select throws_ok(format('select gateledger.mark_waiting(%L, 0)', :'thread'), 'GL004', null, 'nor say who waits');

select * from finish();
