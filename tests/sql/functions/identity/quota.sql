\ir ../../begin.psql
select plan(22);

select gateledger.apply_policy(example_policy());
select gateledger.create_key('bot', '{request,record}') as bot, gateledger.create_key('other', '{request}') as other \gset
create function tap.as_key(key text) returns text language sql return set_config('gateledger.credential', key, true);
create function tap.newly_counted() returns bigint language plpgsql security definer as $$
declare
  v_before bigint := (select bytes_today from gateledger.quotas where key_name = 'bot');
begin
  perform gateledger.checkpoint();
  return (select bytes_today from gateledger.quotas where key_name = 'bot') - v_before;
end
$$;
\set request 'select gateledger.request_decision(''t'', ''issue_refund'', ''Refund'', ''{"amount": 1}'')'
\set entry 'select gateledger.record_decision(''pr_merge'', ''shop'', jsonb_build_object(''pr'', ''https://example.com/1'', ''text'', repeat(''word '', 2000)))'
\set outcome 'select gateledger.record_outcome(''pr_merge'', ''https://example.com/1'', ''reverted'')'

select is((select bytes_a_day from gateledger.quotas where key_name = 'bot'), 2::bigint << 30, 'a new key has 2 GiB');
select as_key(:'bot');
select gateledger.request_decision('a', 'issue_refund', 'Refund', '{"amount": 200}', preview => repeat('word ', 2000)) ->> 'thread_id' as approved \gset
select ok(newly_counted() between 10000 and 11000, 'a request counts, uncompressed');
select gateledger.log_event('a', 'note', repeat('word ', 2000));
select ok(newly_counted() between 10000 and 11000, 'so does an event');
:entry;
select ok(newly_counted() between 10000 and 11000, 'a ledger entry');
:outcome;
select ok(newly_counted() > 0, 'an outcome');
select gateledger.validate_approval('a', 'wrong');
select ok(newly_counted() > 0, 'and a refused spend');
select gateledger.request_decision('b', 'issue_refund', 'Refund', '{"amount": 300}') ->> 'thread_id' as open \gset
select sign_in('ann'), gateledger.review_thread(:'approved', 'original', 'approve');

set local role gateledger_admin;
select gateledger.set_quota('bot', 30000), gateledger.set_quota('bot', 30000);
select throws_ok($$select gateledger.set_quota('bot', null)$$, 'GL001', null, 'a quota is a number');
select results_eq($$select subject, details from gateledger.admin_events where action = 'key.quota_set'$$,
  $$values ('bot', '{"bytes_a_day": 30000}'::jsonb)$$, 'the change is recorded, once');

set local role gateledger_recorder;
select as_key(:'bot');
select throws_ok(:'entry', 'GL013', 'The key "bot" has used up its quota of 30000 bytes (29 kB) stored in a day.', 'an entry is refused, with the limit');
select throws_ok(:'outcome', 'GL013', null, 'so is an outcome');
select throws_ok('select gateledger.retract_outcome(1)', 'GL013', null, 'a retraction');
set local role gateledger_requester;
select throws_ok(:'request', 'GL013', null, 'a request');
select throws_ok($$select gateledger.log_event('a', 'note')$$, 'GL013', null, 'an event');
select throws_ok($$select gateledger.validate_approval('a', 'wrong')$$, 'GL013', null, 'a spend that would be stored as refused');
select throws_ok(format($$select gateledger_app.tool_submit_revision(%L, 'r1', 'issue_refund', 'Refund', '{}')$$, :'open'), 'GL013', null, 'and a revision');
select is(gateledger.validate_approval('a', gateledger.get_decision(:'approved') ->> 'approval_token') -> 'valid', 'true', 'it can still poll and spend');
select is(gateledger.cancel_thread(:'open') ->> 'status', 'rejected', 'and cancel');
select as_key(:'other');
select lives_ok(:'request', 'another key is not affected');

reset role;
select as_key(:'bot'), gateledger.pause('bot');
select is(gateledger.request_decision('t', 'x', 'x') ->> 'next_action', 'stop', 'a pause is heard before the quota');
select gateledger.resume('bot'), gateledger.set_quota('bot', 1000000);
select lives_ok(:'request', 'a higher quota holds at once');
select gateledger.checkpoint(), gateledger.set_quota('bot', 30000);
update gateledger_private.quotas set resets_at = resets_at - interval '24 hours';
select lives_ok(:'request', 'the next day starts afresh');
select ok(newly_counted() between 1 and 1000, 'and counts from nothing');

select * from finish();
