\ir ../../begin.psql
select plan(11);

select receipt(rating(1, 'live', '2026-03-05')::jsonb || '{"decision": "correction"}', 'elsewhere');
select receipt('{"issue": "https://g.example.com/2", "decided_at": "2026-03-04"}', gate => 'issue_work');
select receipt('{"pr": "https://g.example.com/3", "title": "undated"}');
select receipt('{"decided_at": "2026-03-04", "title": "no artifact"}');
set local role gateledger_admin;

select is(outcomes(import_run(ledger_file(rating(1, 'x', '2026-03-04'), rating(1, 'x', '2026-03-05'), rating(1, 'x', '2026-03-06')))),
  'recorded_live=3', 'within a day either way, under any surface and verdict');
select is(only_file(import_run(ledger_file(rating(1, 'x')))) #>> '{held_back,0,reason}',
  format('It was recorded live, as decision %s.', id_of('live')), 'the live row is named');
select is(outcomes(import_run(ledger_file(rating(1, 'y', '2026-03-03'), rating(1, 'y', '2026-03-07')))), 'imported=2', 'two days away is another rating');
select is(outcomes(import_run(ledger_file(rating(2, 'z'), rating(2, 'z', '2026-03-05')))), 'imported=2', 'another gate''s row and an imported one do not count');
select is(outcomes(import_run('[{"pr": "https://g.example.com/3", "title": "undated"}, {"pr": "https://g.example.com/3"}]')),
  'imported=1 recorded_live=1', 'an undated entry matches only its exact copy');
select is(outcomes(import_run('[{"decided_at": "2026-03-04"}]')), 'imported=1', 'having no artifact is not a match');
select is(outcomes(import_run('[{"decided_at": "2026-03-04", "title": "no artifact"}]', 'PR_MERGE_GATE_WEB_LEDGER.json')),
  'recorded_live=1', 'but its exact copy is');
select is(outcomes(import_run('[{"pr": "https://g.example.com/1/", "decided_at": "2026-03-05"}]')), 'recorded_live=1', 'a last slash is no other artifact');

select is(outcomes(import_run(ledger_file(rating(1, 'x')))), 'recorded_live=1', 'held back, and on the cursor');
select is(outcomes(import_run(ledger_file(rating(1, 'x')), include_live => true)), 'imported=1', 'the override reads the file again');
select is(outcomes(import_run(ledger_file(rating(1, 'x')))), 'already_present=1', 'and then it is present');

select * from finish();
