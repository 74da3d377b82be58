\ir ../../begin.psql
select plan(23);

select receipt(rating(5, 'live')::jsonb), receipt(rating(6, 'twin')::jsonb), receipt(rating(6, 'twin')::jsonb);
set local role gateledger_admin;

create function pg_temp.noted(n integer, title text, feedback text) returns text
language sql return rating(n, title, more => '"human_feedback": ' || feedback);
create function pg_temp.refusals(report jsonb) returns text
language sql return (
  select string_agg((note ->> 'path') || ' ' || (note ->> 'reason'), ' ')
  from jsonb_path_query(report, '$.per_file.*.notes[*] ? (@.transcribed == false)') note
);

select is(outcomes(import_run(ledger_file(rating(1, 'a'), pg_temp.noted(2, 'b',
  '[{"verdict": "wrong", "note": "Too bold.", "received_at": "2026-03-05", "author": "reviewer"}, {"note": "Bare."}, "Only text."]')))),
  'imported=2 feedback_imported=3', 'notes come with their entry');
select results_eq($$select verdict, note, received_at, author, channel from gateledger.notes order by id$$, $$values
  ('wrong', 'Too bold.', date '2026-03-05', 'reviewer', 'imported'),
  ('unspecified', 'Bare.', null, null, 'imported'),
  ('unspecified', 'Only text.', null, null, 'imported')$$, 'nothing is made up');
select is_empty($$select from gateledger.decisions where payload ? 'human_feedback'$$, 'they are not in the payload');
select is(outcomes(import_run(ledger_file(pg_temp.noted(1, 'a', '[{"verdict": "late"}]'), pg_temp.noted(2, 'b', '["Only text.", {"note": "Bare."}]'), rating(3, 'c')))),
  'imported=1 already_present=2 feedback_imported=1', 'a new entry and a new note are added, and moved notes are not');
select is(notes_on('a'), 'late', 'on the row that was present');

select is(outcomes(import_run(ledger_file(pg_temp.noted(5, 'x', '[{"verdict": "v"}, {"verdict": "v"}]')))), 'recorded_live=1 feedback_imported=1', 'never twice');
select is(notes_on('live'), 'v', 'a live entry''s note goes to the live row');
select is(pg_temp.refusals(import_run(ledger_file(pg_temp.noted(6, 'x', '[{"verdict": "v"}]')))),
  'human_feedback[0] Its entry does not match exactly one decision.', 'unless there are two');
select is(pg_temp.refusals(import_run(ledger_file(pg_temp.noted(6, 'x', '[{"verdict": "v"}]')))),
  'human_feedback[0] Its entry does not match exactly one decision.', 'which a rerun from the cursor says again');

select import_run(ledger_file(rating(7, 'first'), rating(7, 'second')));
select import_run(ledger_file(pg_temp.noted(7, 'first, edited', '[{"verdict": "one"}]'), rating(7, 'second')));
select is(notes_on('first'), 'one', 'an edited entry''s note goes to its key''s row');
select import_run(ledger_file(pg_temp.noted(7, 'second', '[{"verdict": "two"}]'), rating(7, 'first')));
select is(notes_on('second'), 'two', 'a moved entry''s note follows its content');
select is(outcomes(import_run(ledger_file(pg_temp.noted(7, 'which?', '[{"verdict": "three"}]')))), 'differs=1', 'one that could be either row is not placed');
select is(outcomes(import_run(ledger_file(pg_temp.noted(7, 'new', '[{"verdict": "four"}]'), rating(7, 'first'), rating(7, 'second')))),
  'already_present=2 differs=1', 'nor one whose key belongs to another entry');

select is(pg_temp.refusals(import_run(ledger_file(pg_temp.noted(8, 'bad\u0000', '[{"verdict": "v"}]')))),
  'human_feedback[0] Its entry was not imported.', 'a rejected entry''s note is named');
select matches(pg_temp.refusals(import_run(ledger_file(pg_temp.noted(9, 'odd', format('[7, {"text": "x"}, {"verdict": "%s"}]', repeat('v', 201)))))),
  '^human_feedback\[0\] It has no .* human_feedback\[1\] It has no .* human_feedback\[2\] Its verdict has 201 characters', 'so is a malformed one');
select matches(pg_temp.refusals(import_run(ledger_file(pg_temp.noted(10, 'forged', '{"verdict": "v"}, "x": {"Human_Feedback": [{"verdict": "v"}]}')))),
  '^x.Human_Feedback It was dropped.* human_feedback It was dropped', 'and any other spelling, depth or shape');
select is(coalesce(notes_on('odd'), notes_on('forged')), null, 'none of which is copied');
select is(pg_temp.refusals(import_run(ledger_file(pg_temp.noted(11, 'none', 'null'), pg_temp.noted(12, 'none', '[]')))), null, 'no feedback is no loss');
select matches(only_file(import_run(ledger_file(pg_temp.noted(13, 'lossy', '[{"verdict": "v", "received_at": "03/04/2026", "channel": "web_ui"}]')))) #>> '{notes,0,warning}',
  'ambiguous.*left out: "channel"', 'what a note loses is said');
select matches(pg_temp.refusals(import_run(ledger_file(pg_temp.noted(14, 'alike', '[{"verdict": "v", "text": "a"}, {"verdict": "v", "text": "b"}]')))),
  '^human_feedback\[1\] It differs from an earlier note only in keys', 'also when that makes it equal to another');
select matches(only_file(import_run(ledger_file(pg_temp.noted(15, 'early', '[{"verdict": "v", "received_at": "2999-03-04"}]')))) #>> '{notes,0,warning}',
  'in the future', 'a date that has not come is pointed out');

select import_run('[{"pr": "#1", "title": "no URL"}]');
select is(outcomes(import_run('[{"pr": "#2", "human_feedback": ["x"]}]')), 'differs=1', 'with no URL, a shared key does not place a note');
select is(outcomes(import_run('[{"pr": "#1", "human_feedback": ["x"]}]')), 'differs=1 feedback_imported=1', 'the same artifact as written does');

select * from finish();
