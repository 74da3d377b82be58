-- File names, file shapes and bad entries.
\ir ../../begin.psql
select plan(58);
set local role gateledger_admin;
select gateledger.add_gate('deploy', 'release');

select is((select (f ->> 'gate') || ' ' || (f ->> 'surface') from only_file(import_run('[]', name)) f), ledger, name) from (values
  ('PR_MERGE_GATE_SHOP_STAGING_LEDGER.json', 'pr_merge shop_staging'),
  ('issue_work_gate_Api-Gate-Way_ledger.JSON', 'issue_work api_gate_way'),
  ('PR_MERGE_GATE_GATE_KEEPER_LEDGER.json', 'pr_merge gate_keeper'),
  ('DEPLOY_GATE_WEB_LEDGER.jsonl', 'deploy web')
) cases (name, ledger);

select matches(import_run('[{}]', name) -> 'passed_over' ->> name, reason, name) from (values
  ('package.json', '^Its name is not'), ('PR_MERGE_GATE_SHOP_LEDGER.json.bak', '^Its name is not'),
  ('._PR_MERGE_GATE_SHOP_LEDGER.json', '^Its name is not'), ('AUDIT_GATE_SHOP_LEDGER.json', '"audit" is not registered')
) cases (name, reason);
select ok(import_run('[{}]', 'package.json') @> '{"status": "failed", "error": "No ledger file was read."}', 'reading nothing is no success');

select matches(only_file(import_run('[{}]', name, gate => gate, surface => surface)) ->> 'error', error, error) from (values
  ('TOOL_CALL_GATE_X_LEDGER.json', null, null, 'nothing else can record'),
  ('old.json', 'pr', null, 'Its name gives no .* surface is required too'),
  ('old.json', null, 'shop', 'Its name gives no .* gate is required too'),
  ('old.json', 'pr_marge', 'shop', 'Did you mean "pr_merge"'),
  ('PR_MERGE_GATE_SHOP_LEDGER.json', null, 'store', 'Its name gives')
) cases (name, gate, surface, error);

select matches(only_file(import_run(content, 'PR_MERGE_GATE_SHOP_LEDGER.' || ending)) ->> 'error', error, error) from (values
  (null, 'json', 'is empty'),
  (E' \r\n', 'jsonl', 'is empty'),
  (E'[{"a": 1},\n {"a": 2},\n {"a": "cut', 'json', 'not valid JSON at line 3, near'),
  (E'{"a": 1}\n{"a": 2}\n', 'json', 'end its name in \.jsonl'),
  ('"text"', 'json', 'holds a JSON string'),
  ('[1, [{}]]', 'json', 'no JSON object'),
  ('{}', 'json', 'wraps 0 arrays'),
  ('{"old": [], "entries": {"1": {"a": 1}}}', 'json', 'wraps 0 arrays'),
  ('{"old": [{}], "new": [{}]}', 'json', 'wraps 2 arrays'),
  ('{"message": "Not Found", "errors": [{"code": 404}]}', 'json', 'Nothing in the array "errors"'),
  ('{"message": "Not Found", "errors": []}', 'json', 'wraps 0 arrays'),
  ('{"schema": [{"name": "pr"}], "entries": []}', 'json', 'Nothing in the array "schema"'),
  ('{"entries": [{}], "old": {"2025": [{"decision": "hold"}]}}', 'json', 'nested inside "old"'),
  ('{"pr": "https://g.example.com/1", "checks": [{"name": "unit"}]}', 'json', 'holds one entry'),
  (E'{a: 1}\n{a: 2}\n', 'jsonl', 'Nothing in the file'),
  (repeat('[', 100000), 'json', 'nested too deeply'),
  ('[' || repeat('{},', 250000) || '{}]', 'json', 'limit is 250000')
) cases (content, ending, error);
select is_empty('select from gateledger.decisions', 'none of them wrote a row');
select is(import_run('{"version": 2, "entries": []}') ->> 'status', 'completed', 'a ledger may have no entries yet');

select is(outcomes(import_run(ledger_file(rating(1, 'caf\u00e9 \\u0041', more => '"n": 9007199254740993')))), 'imported=1', 'the clean file');
select is(outcomes(import_run(format(shape, rating(1, 'caf\u00e9 \\u0041', more => '"n": 9007199254740993')), 'PR_MERGE_GATE_SHOP_LEDGER.' || ending)),
  'already_present=1', description)
from (values
  (U&'\FEFF' || E'[\r\n%s\r\n]\r\n', 'json', 'a BOM and CRLF'),
  ('{"version": 1, "tags": ["a"], "note": "\u0000", "entries": [%s]}', 'json', 'a wrapper'),
  ('{"meta": {"authors": [{"name": "ci"}]}, "rows": [%s]}', 'json', 'a wrapper of any name'),
  (U&'\FEFF' || E'\r\n%s\r\n\r\n', 'jsonl', 'JSON Lines'),
  ('%s', 'jsonl', 'one line with no ending'),
  (E'[\n%s\n]', 'jsonl', 'an array named .jsonl'),
  (E'{"entries": [%s]}\n', 'jsonl', 'a wrapper named .jsonl')
) cases (shape, ending, description);

select matches(only_file(import_run(format('{"entries": [{"title": "good"}, %s]}', entry))) #>> '{held_back,0}',
  '"reason": ".*' || reason || '.*"outcome": "rejected", "position": 2', reason)
from (values
  ('{"a": "\u0000"}', 'NUL'), ('{"a": "\ud800"}', 'surrogate'), ('{"a": 1, "a": 2}', 'duplicate key'), ('{"a": 1e100000}', '400 digits'),
  ('null', 'must be a JSON object'), (format('{"a": "%s"}', repeat('x', 600000)), '512 KiB'),
  (format('{"a": %s1%s}', repeat('[', 64), repeat(']', 64)), 'nested too deeply')
) cases (entry, reason);

select is(outcomes(import_run(rating(2, 'x') || E'\n\n{"pr": "htt', 'PR_MERGE_GATE_SHOP_LEDGER.jsonl')), 'imported=1 rejected=1 files_failed=1',
  'JSON Lines cut off mid-write gives its whole lines, and fails');
select is(outcomes(import_run(rating(4, 'x') || E'\r' || rating(5, 'x'), 'PR_MERGE_GATE_SHOP_LEDGER.jsonl')), 'imported=2', 'CR alone ends a line');
select is(outcomes(import_run(E'oops\n' || rating(3, 'x'), 'PR_MERGE_GATE_SHOP_LEDGER.jsonl')), 'imported=1 rejected=1', 'another bad line is only rejected');
select import_run('{"title": "tags", "tags": []}', 'PR_MERGE_GATE_A_LEDGER.jsonl'),
  import_run('{"title": "findings", "findings": [{"line": 3}]}', 'PR_MERGE_GATE_B_LEDGER.jsonl');
select is(key_of('tags'), 'pr_merge|a||#1', 'one line with an empty array is an entry, and no wrapper');
select is(key_of('findings'), 'pr_merge|b||#1', 'so is one with an array of other objects');

select matches(only_file(import_run(ledger_file(rating(6, 'x', day)), dry_run => true)) ->> 'warning', warning, warning)
from (values ('2026-02-30', 'is not a date.*stays undated'), ('2999-01-01', '"2999-01-01", which is in the future')) cases (day, warning);
select matches(only_file(import_run(ledger_file(rating(3, 'x')), 'PR_MERGE_GATE_STORE_LEDGER.json')) ->> 'error',
  '"store" is new, and repeats entries of "shop"', 'a renamed file fails');
select is(outcomes(import_run(ledger_file(rating(3, 'x')), 'PR_MERGE_GATE_BOTH_LEDGER.json', surface => 'both')), 'imported=1',
  'unless its surface is asked for');
select is(only_file(import_run(ledger_file(rating(3, 'other')), 'PR_MERGE_GATE_STORE_LEDGER.json')) ->> 'warning', null, 'a new surface alone is not');

select * from finish();
