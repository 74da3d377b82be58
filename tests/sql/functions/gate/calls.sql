\ir ../../begin.psql
select plan(14);
select gateledger.apply_policy('{"tools": {"issue_refund": {"thread_expires_in": 60}, "brief": {"token_expires_in": 1}}}');

select gateledger.request_decision('long', 'unlisted', 's', expires_in => 30 * 86400);
select cmp_ok((revise('long', 'r0', 500) ->> 'expires_at')::timestamptz, '<=', clock_timestamp() + interval '90 seconds',
  'a revision takes the shorter limit');
select poll('long') ->> 'expires_at' as deadline \gset
select count(revise('long', 'r' || n, 500, 'r' || n - 1)) from generate_series(1, 49) n;
select is(poll('long') ->> 'expires_at', :'deadline', 'and never a longer one');
select refuses($$select revise('long', 'r50', 500, 'r49')$$, 'too_many', 'a thread takes 50 revisions');

select refuses(format('select gateledger.%s', call), 'invalid_argument', call)
from unnest(array[$$get_decision(repeat('x', 201))$$, $$cancel_thread(repeat('x', 201))$$,
  $$validate_approval('t', 'x', attempt_id => repeat('x', 201))$$]) call;

select ask('brief', '{}', 'brief'), review('brief', 'approve'), pg_sleep(1);
select gateledger.run_maintenance(), gateledger.run_maintenance();
select is((select approval from gateledger_private.review_threads where task_id = 'brief'), 'lapsed', 'an unused approval lapses');
select is((select count(*) from gateledger_private.task_events where event_type = 'approval.lapsed'), 1::bigint, 'which is recorded once');

select set_config('gateledger.credential', gateledger.create_key('gone', '{request}'), true) is null;
select gateledger.request_decision('revoked', 'x', 's') ->> 'thread_id' as revoked \gset
select gateledger.revoke_key('gone'), sign_in('ann') is null;
select is((select state from gateledger_private.review_threads where id = :'revoked'), 'cancelled', 'a revoked key''s threads close');
update gateledger_private.review_threads set state = 'pending_review' where id = :'revoked';
select refuses(format($$select gateledger.review_thread(%L, 'original', 'approve')$$, :'revoked'), 'not_pending',
  'one that was opened during the revocation cannot be approved');
select gateledger.run_maintenance();
select is((select state from gateledger_private.review_threads where id = :'revoked'), 'cancelled', 'and the sweep closes it');

select gateledger.apply_policy('{"tools": {}, "max_open_threads": 4}');
select ask('t' || n, '{}') from generate_series(1, 3) n;
select refuses($$select ask('t4', '{}')$$, 'too_many', 'the limit on open threads is exact');
select gateledger.cancel_thread(poll('t1') ->> 'thread_id');
select lives_ok($$select ask('t4', '{}')$$, 'a closed thread makes room');
select refuses($$select ask('t5', '{}')$$, 'too_many', 'for one');

select * from finish();
