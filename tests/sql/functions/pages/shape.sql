select plan(27);

select is(gateledger_private.shape(value::jsonb, 1) ->> 'shape', shape, left(value, 40) || ' is ' || shape)
from (values
  ('null', 'blank'), ('" "', 'blank'), ('[]', 'blank'), ('{}', 'blank'), ('false', 'boolean'), ('0', 'number'),
  ('"https://example.com/a?b"', 'url'), ('"javascript:alert(1)"', 'short_text'), ('"https://example.com and more"', 'short_text'),
  (to_json(repeat('x', 120))::text, 'short_text'), (to_json(repeat('x', 121))::text, 'paragraph'), ('"a\nb"', 'paragraph'),
  ('[1, "a", null]', 'scalar_list'), ('[{"a": 1}]', 'object_list'), ('[1, [2]]', 'object_list'), ('{"a": 1}', 'object'),
  (to_json(array_fill(1, array[200]))::text, 'scalar_list'), (to_json(array_fill(1, array[201]))::text, 'json'),
  ((select jsonb_object_agg(n, n)::text from generate_series(1, 201) n), 'json')
) cases (value, shape);

select is(gateledger_private.shape((select jsonb_object_agg(n, n) from generate_series(1, 201) n)) ->> 'shape', 'object',
  'the entry itself is always drawn by key');
select is(jsonb_path_query_array(gateledger_private.shape('{"a": {"b": {"c": {"d": {"e": {"f": 1}}}}}}'), 'strict $.**.shape'),
  '["object", "object", "object", "object", "object", "json"]', 'past depth 4 comes JSON');
select is(gateledger_private.shape('0.1000000000000000000001') -> 'text', '"0.1000000000000000000001"', 'a number is its digits');
select is(jsonb_path_query_array(gateledger_private.shape('{"a": {"x": "low"}, "b": {"x": "one\ntwo"}}'), '$.children[*].brief'),
  '[true, false]', 'a paragraph at any depth keeps a field out of the aside');
select is(gateledger_private.pretty_json(deep), deep::text, 'long and deep JSON is not blown up')
from cast(repeat('[', 60) || to_json(array_fill(1, array[10000])) || repeat(']', 60) as jsonb) deep;

select is(gateledger_private.excerpt('{"a": [{"b": "un ÉTÉ chaud"}]}', 'été'),
  '{"field": "a.0.b", "before": "un ", "match": "ÉTÉ", "after": " chaud"}', 'an excerpt names its field');
select is(gateledger_private.excerpt('{"Risk": 1}', 'risk": 1') ->> 'match', 'Risk": 1', 'a match outside any value');
select is(array(select gateledger_private.verdict_tone(v) from unnest('{Auto-Merge,hold,"do not merge","merge if green",NULL}'::text[]) v),
  '{go,wait,stop,plain,plain}', 'only plain assent is green');
