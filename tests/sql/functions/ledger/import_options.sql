\ir ../../begin.psql
select plan(18);
set local role gateledger_admin;

create function pg_temp.pins(variadic pins text[]) returns text
language sql return jsonb_build_object('PR_MERGE_GATE_SHOP_LEDGER.json', (
  select jsonb_object_agg(format('pr_merge|shop|https://g.example.com/%s|2026-03-04#%s', part[1], part[2]), part[3])
  from unnest(pins) pin, string_to_array(pin, ' ') part
))::text;
create function pg_temp.pinned(variadic pins text[]) returns jsonb
language sql return import_run(
  ledger_file(rating(1, 'a'), rating(1, 'b'), rating(2, 'c', more => '"human_feedback": ["x"]'), rating(3, '\u0000')),
  pins => pg_temp.pins(variadic pins)
);

select ok(pg_temp.pinned('1 2 hold') @> '{"status": "completed", "entries_seen": 1, "imported": 1, "unresolved": 0,
  "entries": {"pr_merge|shop|https://g.example.com/1|2026-03-04#2": "imported"}}', 'a pin imports its entry');
select is(titles('{}'), 'b', 'alone, under the key that a plain run gives it');
select ok(pg_temp.pinned('1 2 hold') @> '{"entries": {"pr_merge|shop|https://g.example.com/1|2026-03-04#2": "already_present"},
  "per_file": {"PR_MERGE_GATE_SHOP_LEDGER.json": {"status": "unchanged"}}}', 'a retry answers from the cursor');

select is(jsonb_path_query_array(pg_temp.pinned('2 1 merge', '3 1 hold', '4 1 hold'), '$.unresolved_pins[*].outcome'),
  '["verdict_mismatch", "rejected", "not_in_archive"]', 'each way to be unresolved');
select is(titles('{}') || (select count(*) from gateledger.notes), 'b0', 'writes nothing');
select ok(pg_temp.pinned('1 2 hold', '4 1 hold') @> '{"status": "failed", "error": "Pins that are unresolved: 1."}', 'and fails the run');
select is(only_file(pg_temp.pinned('1 2 hold', '4 1 hold')) ->> 'status', 'read', 'whose file is off the cursor');

select pg_temp.pinned('1 2 hold');
select is(outcomes(import_run(ledger_file(rating(1, 'a'), rating(1, 'b'), rating(2, 'c', more => '"human_feedback": ["x"]'), rating(3, '\u0000')))),
  'imported=2 already_present=1 rejected=1 feedback_imported=1', 'a pinned run''s cursor hides nothing from a plain one');

select ok(import_run('[{}]', 'PR_MERGE_GATE_DOCS_LEDGER.json', pg_temp.pins('1 1 hold'))
  @> '{"unresolved": 1, "passed_over": {"PR_MERGE_GATE_DOCS_LEDGER.json": "It has no pins."}}', 'a missing file''s pins are unresolved');
select is(outcomes(import_run('[{}]', pins => '{"PR_MERGE_GATE_SHOP_LEDGER.json": {"pr_merge|shop||#1": null}}')), 'imported=1', 'null pins an entry with no verdict');

select refuses(format('select gateledger.start_import(''x'', %L)', pins), code, pins) from (values
  ('[]', 'invalid_argument'), ('{}', 'invalid_argument'), ('{"f": ["k"]}', 'invalid_argument'), ('{"f": {"k": 1}}', 'invalid_argument'),
  ('{"f": {"k": "a", "k": "b"}}', 'invalid_json'), ('{"f": ', 'invalid_json')
) cases (pins, code);
select throws_like($$select gateledger.start_import('x', E'{"f": {\n"k": "a",\n}}')$$, 'The pins file is not valid JSON at line 3%', 'a slip has its line');
select refuses($$select gateledger.start_import('x', dry_run => null)$$, 'invalid_argument', 'null is neither a dry run nor a real one');

select * from finish();
