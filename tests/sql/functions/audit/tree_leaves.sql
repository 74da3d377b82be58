\ir ../../begin.psql
select plan(7);

select is(gateledger_app.leaf('note', 7, '{"a": null}', added::jsonb),
  '{"v": 1, "id": 7, "kind": "note", "fields": {"a": null}}', 'a row with nothing in the new columns keeps its bytes')
from unnest(array[null, '{"b": null}']) added;
select is(gateledger_app.leaf('note', 7, '{"a": 1}', '{"b": {"x": null}, "c": null}'),
  '{"v": 2, "id": 7, "kind": "note", "fields": {"a": 1, "b": {"x": null}, "c": null}}', 'version 2 only adds fields');
select is(gateledger_app.leaf('note', 7, '{"a": 1}', '{"b": []}'),
  '{"v": 2, "id": 7, "kind": "note", "fields": {"a": 1, "b": []}}', 'an empty list is a value');
select is(gateledger_app.leaf('new', 7, null, '{"b": false}'),
  '{"v": 2, "id": 7, "kind": "new", "fields": {"b": false}}', 'a new kind of row starts at version 2');
select is(gateledger_app.leaf('new', 7, null, '{"b": 1}', '{"c": null}'),
  '{"v": 2, "id": 7, "kind": "new", "fields": {"b": 1}}', 'a row of version 2 keeps its bytes too');
select is(gateledger_app.leaf('note', 7, '{"a": 1}', '{"b": null}', '{"c": 2}'),
  '{"v": 3, "id": 7, "kind": "note", "fields": {"a": 1, "b": null, "c": 2}}', 'version 3 holds the fields of all three');

select * from finish();
