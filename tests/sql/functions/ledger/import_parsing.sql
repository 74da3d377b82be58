\ir ../../begin.psql
select plan(13);
set local role gateledger_admin;

select matches(only_file(import_run(content)) ->> 'error', cause, cause)
from (values
  (E'```json\n[{}]\n```', 'line 1.*Remove the code fence'),
  (E'[\n  // Ratings\n  {}]', 'line 2.*JSON has no comments'),
  (E'[{},\n]', 'line 2.*a comma follows the last item'),
  ('[{"a": 1,}]', 'line 1.*a comma follows the last item'),
  ('[{“a”: 1}]', 'line 1.*not curly or single ones'),
  ($$[{"a": 'b'}]$$, 'near .*not curly or single ones'),
  (U&'[{"a":\00A01}]', 'line 1.*no-break or wide space'),
  ('[{"a": it’s}]', 'line 1.*Mend it')
) cases (content, cause);

select matches(
  only_file(import_run(E'{"a": 1}\n{"a": “b”}\n', 'PR_MERGE_GATE_SHOP_LEDGER.jsonl')) #>> '{held_back,0,reason}',
  'not curly or single ones', 'a line of JSON Lines names the same cause');

select throws_like(format('select gateledger.start_import(''x'', %L)', pins), cause, 'pins: ' || quote_literal(pins))
from (values
  ('', 'The pins file is empty.'), (U&'\FEFF', 'The pins file is empty.'), (E' \r\n', 'The pins file is empty.'),
  ('{“a”: {}}', '%line 1, near "{“a”%')
) cases (pins, cause);

select * from finish();
