-- Runs, the cursor, dry runs and /health.
\ir ../../begin.psql
select plan(24);
set local role gateledger_admin;

select is(gateledger.health() -> 'imports', '{"status": "ok", "runs": []}', 'healthy at first');
select is(outcomes(import_run(ledger_file(rating(1, 'a')), dry_run => true)), 'imported=1', 'a dry run counts');
select is_empty('select from gateledger.imports union all select from gateledger.decisions', 'and keeps nothing');
select is(only_file(import_run(ledger_file(rating(1, 'a')))) ->> 'status', 'read', 'not even a cursor');
select is(only_file(import_run(ledger_file(rating(1, 'a')), source => 'elsewhere')) ->> 'status', 'unchanged', 'the cursor goes by content, not source');
select is(outcomes(import_run(ledger_file(rating(1, 'a')))), 'already_present=1', 'and reports what a reading would');
select is(outcomes(import_run('[{}]', 'old.json', gate => 'pr', surface => 'one')) || outcomes(import_run('[{}]', 'old.json', gate => 'pr', surface => 'two')),
  'imported=1imported=1', 'under another surface a file is read again');

select set_config('test.run', gateledger.start_import('open')::text, true);
select gateledger.import_file(current_setting('test.run')::uuid, 'PR_MERGE_GATE_SHOP_LEDGER.json', ledger_file(rating(2, 'b')));
select results_eq($$select status, imported from gateledger.imports where source = 'open'$$, $$values ('unfinished', 1)$$, 'an unfinished run shows its counts so far');
select matches(gateledger_app.offer_file(current_setting('test.run')::uuid, 'PR_MERGE_GATE_BIG_LEDGER.json', 67108865, null, null, null) ->> 'error',
  'limit is 64 MiB', 'a large file is refused unread');
select gateledger.finish_import(current_setting('test.run')::uuid);
select results_eq($$select status, imported, files_failed from gateledger.imports where source = 'open'$$, $$values ('failed', 1, 1)$$, 'a finished run is kept');
select refuses($$select gateledger.import_file(current_setting('test.run')::uuid, 'x', '[]')$$, 'not_found', 'and takes no more files');

select ok(gateledger.health() @> '{"status": "ok", "imports": {"status": "failed", "runs": [{"files_failed": 1}]}}', 'a failed run shows');
select doesnt_match(gateledger.health()::text, 'LEDGER|open', 'with no source or file name');
select import_run('[]');
select is(gateledger.health() #>> '{imports,status}', 'failed', 'another source''s success does not clear it');
select import_run('[{}]', pins => '{"PR_MERGE_GATE_SHOP_LEDGER.json": {"pr_merge|shop||#1": null}}', source => 'open');
select is(gateledger.health() #>> '{imports,status}', 'failed', 'nor does a pinned run');
select import_run('[]', source => 'open');
select is(gateledger.health() #>> '{imports,status}', 'ok', 'a whole run of the same source does');

select ok(gateledger.finish_import(gateledger.start_import('typo'), 'Gone.') @> '{"status": "failed", "error": "Gone."}', 'a missing source fails');
select ok(gateledger.finish_import(gateledger.start_import('typo'), 'Gone.', true) @> '{"status": "completed", "error": "Gone."}', 'unless it is allowed');
select is(gateledger.health() #>> '{imports,status}', 'failed', 'which mends nothing');
select import_run('[]');
select is(gateledger.health() #>> '{imports,status}', 'ok', 'any success clears a run that found no file');

set local role gateledger_recorder;
select throws_ok(statement, '42501', null, 'agents cannot: ' || statement) from unnest(array[
  'select gateledger.start_import(''x'')', 'select gateledger.import_file(null, ''x'', ''[]'')',
  'select gateledger.finish_import(null)', 'select from gateledger.imports'
]) statement;

select * from finish();
