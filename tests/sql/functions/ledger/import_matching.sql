-- Source keys, and what becomes of entries when their file changes.
\ir ../../begin.psql
select plan(23);
set local role gateledger_admin;

select is(outcomes(import_run(ledger_file(rating(1, 'a'), rating(2, 'other'), rating(1, 'b')))), 'imported=3', 'a re-rate is a row of its own');
select is(key_of('a') || ' ' || key_of('b'),
  'pr_merge|shop|https://g.example.com/1|2026-03-04#1 pr_merge|shop|https://g.example.com/1|2026-03-04#2', 'ordinals count in file order');
select results_eq($$select distinct recorded_via, recorded_by from gateledger.decisions$$,
  $$values ('import', session_user::text collate "default")$$, 'rows are stamped');
select is(outcomes(import_run(ledger_file(rating(1, 'a'), rating(1, 'b')))), 'already_present=2', 'a removed entry changes nothing');
select is(outcomes(import_run(ledger_file(rating(1, 'b'), rating(1, 'a')))), 'already_present=2', 'nor do swapped ones');
select is(outcomes(import_run(ledger_file(rating(1, 'c'), rating(1, 'a'), rating(1, 'b')))), 'already_present=2 differs=1',
  'an entry put first does not push an old one in again as #3');
select is(outcomes(import_run(ledger_file(rating(1, 'a'), rating(1, 'b'), rating(1, 'c')))), 'imported=1 already_present=2', 'put last, it imports');
select matches(only_file(import_run(ledger_file(rating(2, 'edited')))) #>> '{held_back,0,reason}',
  '^Decision ' || id_of('other') || ' has this key', 'an edited entry differs, and its row is named');
select is(key_of('edited'), null, 'and nothing is written');

select is(outcomes(import_run(ledger_file(rating(3, 'n', more => '"n": 1.0'), rating(3, 'n', more => '"n": 1.0')))), 'imported=2', 'exact twins are two rows');
select is(outcomes(import_run(ledger_file(rating(3, 'n', more => '"n": 1.00'), rating(3, 'n', more => '"n": 1')))), 'already_present=2', '1.0 equals 1.00');

select is(outcomes(import_run(ledger_file(rating(4, 'bad\u0000'), rating(4, 'after')))), 'imported=1 rejected=1', 'one bad entry falls alone');
select matches(key_of('after'), '#2$', 'it keeps its ordinal');
select is(outcomes(import_run(ledger_file(rating(4, 'after')))), 'already_present=1', 'removing it does not import its follower again');
select is(outcomes(import_run(ledger_file(rating(4, 'mended'), rating(4, 'after')))), 'imported=1 already_present=1', 'mending it imports it');

select ok(only_file(import_run('[{"title": "bare"}, {"title": "vague", "decided_at": "last week", "decision": "hold"}, 7]'))
  @> '{"imported": 2, "no_artifact": 2, "no_date": 2, "no_verdict": 1}', 'gaps are counted');
select matches(only_file(import_run('[{"title": "vague", "decided_at": "last week"}]', dry_run => true)) ->> 'warning', '"last week", which is not a date',
  'and a date that is none is explained');
select is(key_of('vague'), 'pr_merge|shop||#2', 'nulls are empty in a key');

set local datestyle = 'German';
select is(outcomes(import_run(format('[{"title": "long", "decided_at": "2 Sep 2026", "pr": "https://g.example.com/%s"}]', repeat('x', 9000)))),
  'imported=1', 'a long URL imports');
select is(key_of('long'), 'pr_merge|shop|' || rpad('https://g.example.com/', 512, 'x') || '|2026-09-02#1', 'cut at 512, with an ISO date');

select is(outcomes(import_run(rating(1, 'a') || E'\n' || rating(9, 'new'), 'pr_merge_gate_shop_ledger.jsonl')), 'imported=1 already_present=1',
  'two files of one gate and surface share their keys');

select import_run('[{"pr": "https://g.example.com/p|https://g.example.com/q"}]', 'x.json', gate => 'pr', surface => 's');
select matches(only_file(import_run('[{"pr": "https://g.example.com/q"}]', 'x.json', gate => 'pr', surface => 's|https://g.example.com/p')) ->> 'error',
  'belongs to a decision of another gate or surface', 'a key that collides across surfaces is not counted as imported');
select is((select count(*)::integer from gateledger.decisions), 13, 'no other row was written');

select * from finish();
