\ir ../../begin.psql
select no_plan();

select gateledger.apply_policy('{"tools": {
  "issue_refund": {"default": "review", "standing_for": 600}, "Bash": {"standing_for": 600, "standing_scope": "project"},
  "pay": {"default": "allow", "rules": [{"type": "budget", "key": "amount", "value": 100, "within": 3600, "action": "reject"}]}}}');
select gateledger.set_webhook(null, 'https://hooks.example.com/reviews');

create function pg_temp.request_of(task text) returns bigint
language sql security definer return (select min(id) from gateledger_private.approval_requests where task_id = task);
create function pg_temp.erase_task(task text) returns jsonb
language sql return gateledger.erase('Asked for', task_id => task);

-- A word in every place that a call has.
select gateledger.request_decision('whole', 'issue_refund', 'Refund zebrafish', '{"zebrafish": 1}', 'zebrafish', 'zebrafish',
  'zebrafish', 'zebrafish', idempotency_key => 'once');
select tap.review('whole', 'request_changes', 'Less zebrafish'), tap.revise('whole', 'r2', 5), tap.review('whole', 'approve', 'Fine, zebrafish');
select tap.spend_token('whole', 'issue_refund', '{"amount": 5}');
select gateledger.log_event('whole', 'tool.succeeded', 'zebrafish', jsonb_build_object('thread_id', tap.poll('whole') -> 'thread_id', 'out', 'zebrafish'));
select tap.ask('other', '{"amount": 7}'), tap.review('other', 'reject', 'Fine, but no');
select gateledger.run_maintenance();
create temporary table saved as select gateledger.checkpoint(), array(select leaf from gateledger.sealed_log order by leaf_index) as leaves,
  array(select (labels, value)::text from gateledger.metrics where family = 'gateledger_decisions_total') as metrics;

select is_empty($$select from gateledger.sealed_log where leaf like '%zebrafish%'$$, 'no leaf holds contents');
select is((select count(*) from gateledger.sealed_log where leaf::jsonb #>> '{fields,contents_digest}' = encode(sha256(convert_to(contents, 'UTF8')), 'hex')),
  10::bigint, 'but the digest of their salted line');
select set_has($$select tap.holders('zebrafish')$$, $$values ('gateledger_private.vocabulary'), ('gateledger_private.webhook_outbox')$$, 'the word has spread');

select is(found_after(format('alter table gateledger_private.approval_requests disable trigger user; update gateledger_private.approval_requests set %s where task_id = ''other''', change)),
  'changed request', change || ' shows')
from unnest(array[$$payload = '{"amount": 7.0}'$$, $$preview = ''$$, 'salt = null', 'salt = gen_random_uuid()']) change;
select is(found_after($$alter table gateledger_private.approval_requests disable trigger user;
  select gateledger_private.blank_rows('request', array[pg_temp.request_of('other')], 1)$$), 'contents_missing request', 'so do contents that go without an erasure');
select refuses($$select gateledger_private.blank_rows('request', array[pg_temp.request_of('other')], 1)$$, 'append_only', 'which the guard refuses');

set local role gateledger_human;
select throws_ok($$select gateledger.erase('x', 1)$$, '42501', null, 'only the operator erases');
set local role gateledger_admin;
select refuses(format('select gateledger.erase(%s)', arguments), code, arguments) from (values
  ($$' ', 1$$, 'invalid_argument'), ($$'x'$$, 'invalid_argument'), ($$'x', 1, 'whole'$$, 'invalid_argument'),
  ($$'x', containing => 'zebrafi'$$, 'invalid_argument'), ($$'Has zebrafish', containing => 'zebrafish'$$, 'invalid_argument'),
  ($$'x', -1$$, 'not_found'), ($$'x', task_id => 'none'$$, 'not_found'), ($$'x', containing => 'workflow_name'$$, 'not_found'),
  ($$'x', containing => '[erased]'$$, 'not_found')
) cases (arguments, code);
select is(gateledger.erase('Asked for', pg_temp.request_of('whole'), dry_run => true) -> 'rows',
  '{"request": 2, "review": 2, "decision": 1, "event": 1, "token_use": 1}', 'a dry run counts the whole call');
select is_empty($$select from gateledger.admin_events where action = 'contents.erased'$$, 'and erases nothing');
select is(gateledger.erase('Asked for', pg_temp.request_of('whole')) -> 'count', '7', 'an erasure takes as many');
select is(gateledger.erase('Again', pg_temp.request_of('whole')) -> 'count', '0', 'and a second finds nothing left');
select results_eq($$select e.details ->> 'reason', e.details -> 'count' from gateledger.admin_events e
  join gateledger.sealed_log l on l.kind = 'admin_event' and l.id = e.id where action = 'contents.erased'$$,
  $$values ('Asked for', '7'::jsonb)$$, 'it is sealed, once');
reset role;

select is_empty($$select tap.holders('zebrafish')$$, 'no table holds the word');
select is(array(select leaf from gateledger.sealed_log order by leaf_index limit cardinality(leaves)), leaves, 'no leaf has changed') from saved;
select is(found_after('select', checkpoint), 'nothing', 'the checkpoint verifies') from saved;
select is(found_after('select gateledger.run_maintenance()'), 'nothing', 'also once the verdict is indexed again');
select is(array(select (labels, value)::text from gateledger.metrics where family = 'gateledger_decisions_total'), metrics, 'the metrics stay') from saved;
select is(gateledger_app.erasure_counts() -> 'erased', '7', 'the erased rows are counted');
select results_eq($$select status, approved_by, ran from gateledger.requests where revision_id = 'r2'$$, $$values ('approved', '{reviewer}'::text[], true)$$, 'the facts stay');
select is(gateledger.simulate_policy('{"tools": {"issue_refund": {"default": "allow"}}}') - '{changes,would_allow_rejected,would_allow_rejected_count}'::text[],
  '{"requests": 3, "changed": 1, "erased": 2, "not_replayed": 0}', 'a simulation leaves erased calls out, and says so');
select is(gateledger.request_decision('whole', 'issue_refund', 'Refund zebrafish', '{"zebrafish": 1}', idempotency_key => 'once') ->> 'next_action',
  'stop', 'a replay is told to stop');
select is(found_after(format('alter table gateledger_private.approval_requests disable trigger user; update gateledger_private.approval_requests set %s where revision_id = ''r2''', change)),
  'changed request', 'in an erased row, ' || change || ' shows')
from unnest(array[$$payload = '{"amount": 1}'$$, $$tool_name = 'x'$$, 'contents_digest = null']) change;
select refuses($$update gateledger_private.approval_requests set erasure_id = (select max(id) from gateledger_private.admin_events), tool_name = 'x' where task_id = 'other'$$,
  'append_only', 'an erasure opens the way to no other change');

-- What an erasure ends.
select tap.ask('open', '{"amount": 1}'), pg_temp.erase_task('open');
select is((select status from gateledger.threads where task_id = 'open'), 'cancelled', 'an open thread is cancelled');

select tap.ask('token', '{"amount": 2}'), tap.answer('reviewer', 'token', standing_for => 60);
select tap.poll('token') ->> 'approval_token' as token \gset
select gateledger.validate_approval('token', 'mistyped', 'issue_refund', '{"amount": 2}');
select call_digest as digest from gateledger_private.review_threads where task_id = 'token' \gset
select is(gateledger.erase('Asked for', pg_temp.request_of('token')) -> 'live_threads', '1', 'a live approval is pointed out');
select is_empty(format('select tap.holders(%L)', :'digest'), 'no digest of the call is left, even where a wrong token was refused');
select refuses($$select tap.take_back('reviewer', 'token', 'Too late')$$, 'not_pending', 'no message can be added to it');
select is(gateledger.validate_approval('token', :'token') ->> 'reason', 'erased', 'its token is refused');
select ok(not tap.poll('token') ? 'approval_token', 'no other is offered');
select is(tap.ask('after', '{"amount": 2}') ->> 'status', 'pending_review', 'and its standing approval has ended');

select tap.ask('yes', '{"amount": 3}'), tap.ask('no', '{"amount": 3}');
select tap.answer('reviewer', 'yes', standing_for => 60), tap.review('no', 'reject'), pg_temp.erase_task('no');
select is(tap.ask('again', '{"amount": 3}') ->> 'status', 'pending_review', 'erasing a rejection does not revive what it overruled');

create function pg_temp.run(task text, command text) returns jsonb
language sql return tap.ask(task, jsonb_build_object('command', command, 'host_cwd', '/p', 'host_root', '/p'), 'Bash');
create function pg_temp.allow_like(thread_id text) returns jsonb
language sql begin atomic
  select tap.sign_in('reviewer');
  select gateledger.review_thread(thread_id, 'original', 'approve', standing_for => 60, standing_scope => 'project');
end;
select pg_temp.run('twin', 'go test ./b'), pg_temp.allow_like(pg_temp.run('grant', 'go test ./a') ->> 'thread_id');
select is(pg_temp.run('covered', 'go test ./c') ->> 'status', 'allow', 'a grant covers calls like its own');
select tap.review('twin', 'reject'), pg_temp.erase_task('twin');
select is(pg_temp.run('later', 'go test ./d') ->> 'status', 'pending_review', 'and stays ended when the rejection of one is erased');
select pg_temp.allow_like(pg_temp.run('wide', 'cargo test') ->> 'thread_id'), pg_temp.erase_task('wide');
select is_empty($$select tap.holders('cargo test')$$, 'what an erased grant covered is gone');
select is(pg_temp.run('later', 'cargo test') ->> 'status', 'pending_review', 'and it covers nothing');

select gateledger.request_decision('paid', 'pay', 'Pay', '{"amount": 60}', idempotency_key => 'pay'), pg_temp.erase_task('paid');
select is(tap.ask('more', '{"amount": 41}', 'pay') ->> 'status', 'reject', 'a budget keeps its count');
select ok(gateledger.request_decision('paid', 'pay', 'Pay', '{"amount": 60}', idempotency_key => 'pay') @> '{"status": "reject", "next_action": "stop"}',
  'an allowed call is not allowed again by its replay');
select refuses($$select gateledger.apply_policy('{"tools": {"pay": {"default": "allow", "rules": [
  {"type": "budget", "key": "amount", "value": 100, "within": 7200, "action": "reject"}]}}}')$$, 'invalid_policy', 'a new budget does not take an erased call for nothing');

-- Finding a text.
select tap.ask('quoted', jsonb_build_object('a', jsonb_build_array(e'x pass"word\\é\n1 y'))), tap.ask('key', '{"4111111111111111": 1}'),
  tap.ask('number', '{"card": 4111111111111111}'), tap.ask('escape', '{"a": "\nabcdefgh"}'), tap.ask('task 4111111111111111', '{}');
select gateledger.log_event('logged', 'note', null, '{"thread_id": "4111111111111111", "gate_request_id": 4111111111111111}'),
  receipt('{"title": "Card 4111111111111111"}');
select is(gateledger.erase('A password', containing => e'pass"word\\é\n1') -> 'count', '1', 'a text is found as it was typed');
select refuses($$select gateledger.erase('x', containing => 'nabcdefgh')$$, 'not_found', 'and not in an escape');
select gateledger.erase('A card', containing => '4111111111111111') as result \gset
select is(:'result'::jsonb -> 'rows', '{"request": 2, "event": 1}', 'in keys and numbers too');
select set_eq(format($$select concat(p ->> 'table', '.', p ->> 'column') from jsonb_array_elements(%L::jsonb -> 'remains') p$$, :'result'),
  '{approval_requests.task_id, review_threads.task_id, gate_decisions.title, gate_decisions.payload}'::text[], 'facts and ratings that hold it are named');
select throws_like($$select gateledger.erase('x', containing => '4111111111111111')$$, 'That text is only where it cannot be erased: %gate_decisions.title%', 'also when they are all');
select is(found_after('select', checkpoint), 'nothing', 'and the record verifies') from saved;

select * from finish();
