\ir ../../begin.psql
select plan(15);

create function tap.duplicate(source text) returns text
language sql return gateledger_private.duplicate_key(source, source::jsonb);

select is(duplicate(source), key, description) from (values
  ('{"a": 1, "b": {"a": 2}, "c": [{"a": 3}, {"a": 4}]}', null, 'one key in several objects is no duplicate'),
  ('{"a": "x:y", "b:": "\u003a\\u003a"}', null, 'nor do colons in strings look like one'),
  ('{"a": 1, "a": 1}', 'a', 'a key that is given twice'),
  ('{"a": 1, "\u0061" : 2}', 'a', 'in two spellings'),
  ('{"a": 1, "a": "\u003A"}', 'a', 'with an escaped colon to make up the count'),
  ('{"a": "\\", "a": "\\\u003a"}', 'a', 'or one after an escaped backslash'),
  ('{"a": {"b": 1}, "c": {"b": 2}, "a": 3}', 'a', 'with other objects between'),
  ('[{"k": "}{"}, [{"x": {"\"": 1, "\"": 2}}]]', '"', 'deep down, among braces and quotes in strings'),
  ('{"": 1, "": 2}', '', 'the empty key')
) cases (source, key, description);
select isnt(duplicate('{"a": {"b": 1, "b": 2}, "a": 1}'), null, 'inside a member that is itself dropped');

select refuses($$select gateledger_private.parse_json('x', '{"": 1, "": 2}')$$, 'invalid_json', 'it is refused');
select refuses($$select gateledger_private.parse_json('x', repeat('[],', 400000))$$, 'too_large',
  'text with more parts than any entry could have is refused before it is parsed');
select refuses($$select gateledger_private.parse_json('x', repeat('x', 5000000))$$, 'too_large', 'and far too long');
select lives_ok($$select gateledger_private.parse_json('x', to_json('"\' || repeat('[{,', 170000))::text)$$,
  'what is in a string is no part');
select is(gateledger_private.parse_json('x', '[1,' || repeat(' ', 2000000) || '2]'), '[1, 2]', 'indentation is free');

select * from finish();
