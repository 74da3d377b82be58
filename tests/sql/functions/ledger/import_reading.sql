\ir ../../begin.psql
select plan(28);
set local role gateledger_admin;

create function pg_temp.dates(prefix text) returns text
language sql return (
  select string_agg(coalesce(decided_at::text, 'undated'), ' ' order by id) from gateledger.decisions where starts_with(title, prefix)
);

-- A date whose day and month could be either way round.
select ledger_file(rating(1, 'a1', '19/08/2025'), rating(2, 'a2', '05/08/2025'), rating(3, 'a3', '6.8.25 10:15')) as file \gset
select import_run(:'file') as report \gset
select is(outcomes(:'report'), 'imported=1 rejected=2', 'an ambiguous date holds its entry back');
select matches(only_file(:'report') #>> '{held_back,0,reason}', '"05/08/2025".*--date-order dmy or mdy', 'and says how to go on');
select is(outcomes(import_run(:'file', date_order => 'dmy')), 'imported=2 already_present=1', 'the order lets it in');
select is(pg_temp.dates('a'), '2025-08-19 2025-08-05 2025-08-06', 'with its date');
select is(outcomes(import_run(:'file')), 'already_present=3', 'once, with no order');
select is(outcomes(import_run(:'file', date_order => 'mdy')), 'already_present=3', 'or with the other');

select is(outcomes(import_run(ledger_file(rating(4, 'b', '05/08/2025')))), 'rejected=1', 'held back');
select is(outcomes(import_run(ledger_file(rating(4, 'b', '2025-08-05')))), 'imported=1', 'and then mended in the file');
select is(pg_temp.dates('b'), '2025-08-05', 'it is one row');
select matches(only_file(import_run(ledger_file(rating(5, 'c', '19/08/2025')), date_order => 'mdy')) #>> '{held_back,0,reason}',
  'is no date in the order mdy', 'a date that contradicts the order');
select is(outcomes(import_run(ledger_file(rating(11, 'g', '2025-02-30')))), 'imported=1', 'what is no date in any order is imported undated');
select is(outcomes(import_run(ledger_file(rating(11, 'g', '2025-02-28')))), 'differs=1', 'and mending it adds no second row');

select ledger_file(rating(6, 'noted', more => '"human_feedback": [{"verdict": "v", "received_at": "05/08/2025"}]')) as file \gset
select is(outcomes(import_run(:'file')), 'imported=1 feedback_imported=1', 'a note with such a date is copied undated');
select is(outcomes(import_run(:'file', date_order => 'dmy')), 'already_present=1', 'and not again');

-- Logs that name their fields otherwise.
select ledger_file(
  '{"name": "d1", "ts": "2025-08-05T10:00:00Z", "link": "https://g.example.com/7", "result": {"verdict": "hold"}}',
  '{"name": "d2", "ts": 1754524800}', '{"name": "d3", "ts": 1754611200000}', rating(8, 'd4', '2025-08-09')) as file \gset
select matches(only_file(import_run(:'file', dry_run => true)) ->> 'warning', 'a date under "ts"\. --field decided_at=KEY', 'the likely key is named');
select import_run(:'file', fields => '{"decision": "verdict", "producing_session_url": "sesion"}') as report \gset
select is(outcomes(:'report'), 'files_failed=1', 'a key that no entry has fails the file');
select matches(only_file(:'report') ->> 'error', 'No entry has the key "sesion"', 'by name');
select is(outcomes(import_run(:'file', fields => '{"decided_at": "ts", "title": "name", "artifact_url": "link", "decision": "result.verdict"}')),
  'imported=4', 'fields are mapped');
select is(pg_temp.dates('d'), '2025-08-05 2025-08-07 2025-08-08 2025-08-09', 'from text, seconds, milliseconds, and else the usual key');
select results_eq($$select source_key, decision, payload from gateledger.decisions where title = 'd1'$$,
  $$values ('pr_merge|shop|https://g.example.com/7|2025-08-05#1', 'hold',
    '{"name": "d1", "ts": "2025-08-05T10:00:00Z", "link": "https://g.example.com/7", "result": {"verdict": "hold"}}'::jsonb)$$,
  'and the entry stays whole');
select is(outcomes(import_run(:'file')), 'already_present=4', 'a run that forgets the mapping adds nothing');

select is(outcomes(import_run('[{"url": "https://g.example.com/9", "ts": "2025-08-05", "a": 1, "a": 2}, {"url": "https://g.example.com/9", "ts": "2025-08-05", "title": "e"}]',
  fields => '{"decided_at": "ts", "artifact_url": "url"}')), 'imported=1 rejected=1', 'a rejected entry');
select is(key_of('e'), 'pr_merge|shop|https://g.example.com/9|2025-08-05#2', 'keeps its number under a mapping too');

select refuses($$select gateledger.start_import('s', fields => '{"date": "ts"}')$$, 'invalid_argument', 'an unknown field');
select refuses($$select gateledger.start_import('s', fields => '["ts"]')$$, 'invalid_argument', 'no mapping');
select refuses($$select gateledger.start_import('s', date_order => 'ymd')$$, 'invalid_argument', 'an unknown order');
select refuses($$select gateledger.start_import('s', pins => repeat(' ', 2097153))$$, 'too_large', 'pins past their limit');

select is((select outcomes(report) || ' ' || (only_file(report) #>> '{notes,100,path}')
  from import_run(ledger_file(rating(10, 'f', more => '"human_feedback": ' || (select jsonb_agg('note ' || n) from generate_series(1, 103) n)::text))) report),
  'imported=1 feedback_imported=100 human_feedback[100] to [102]', 'notes past their limit are named');

select * from finish();
