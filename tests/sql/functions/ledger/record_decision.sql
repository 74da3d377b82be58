\ir ../../begin.psql
select plan(52);
set local role gateledger_recorder;

select is(receipt('{}', ' Shop-Staging ', 'PR-MERGE') #>> '{gate_decision,surface}', 'shop_staging', 'the surface is normalised');
select is(promoted('{}', 'gate', gate => alias), gate, alias || ' is ' || gate)
from (values ('PR-MERGE', 'pr_merge'), (' pr ', 'pr_merge'), ('PR Gate', 'pr_merge'), ('pr_merge_gate', 'pr_merge'),
  ('issue', 'issue_work'), ('issue-gate', 'issue_work'), ('Issue Work Gate', 'issue_work')) aliases (alias, gate);
select is(gateledger.normalize_surface(e'\tÉté--A \n b '), 'été__a_b', 'each hyphen, and each run of whitespace');

select refuses($$select receipt('{}', gate => 'pr_merg')$$, 'unknown_gate', 'an unknown gate');
select refuses($$select receipt('{}', gate => null)$$, 'unknown_gate', 'no gate');
select refuses($$select receipt('{}', gate => 'Tool-Call')$$, 'reserved_gate', 'the gate of people''s reviews');
select refuses($$select receipt('{}', ' ')$$, 'invalid_argument', 'a blank surface');
select refuses($$select receipt('{}', repeat('s', 201))$$, 'invalid_argument', 'a long surface');
select refuses($$select receipt(jsonb_build_object('decision', repeat('d', 201)))$$, 'invalid_argument', 'a long verdict');
select refuses($$select receipt('[]')$$, 'invalid_entry', 'an array');
select refuses($$select receipt(null)$$, 'invalid_entry', 'no entry');
select refuses($$select receipt(jsonb_build_object('a', repeat('x', 524288)))$$, 'too_large', 'over 512 KiB');
select refuses($$select receipt('{"n": 1e100000}')$$, 'invalid_json', 'a number that prints long');
select refuses($$select receipt('{"n": 0e-9000}')$$, 'invalid_json', 'a zero that prints long');
select lives_ok($$select receipt((repeat('{"a":', 64) || '1' || repeat('}', 64))::jsonb)$$, '64 levels');
select refuses($$select receipt((repeat('{"a":', 64) || '[]' || repeat('}', 64))::jsonb)$$, 'invalid_json', '65 levels');

select is(promoted(jsonb_build_object('pr', prose), 'artifact_url'), url, prose)
from (values
  ('See (https://a.example.com/pull/1).', 'https://a.example.com/pull/1'),
  ('<https://a.example.com/1> then https://a.example.com/2', 'https://a.example.com/1'),
  ('[https://a.example.com/1](https://a.example.com/1)', 'https://a.example.com/1'),
  ('`https://a.example.com/1?x=a,b`', 'https://a.example.com/1?x=a,b'),
  ('https://a.example.com/wiki/Foo_(bar)', 'https://a.example.com/wiki/Foo_(bar)'),
  ('(see https://a.example.com/wiki/Foo_(bar)).', 'https://a.example.com/wiki/Foo_(bar)'),
  ('[Foo](https://a.example.com/?ids[1])', 'https://a.example.com/?ids[1]'),
  ('javascript:alert(1)', null), ('https://.', null)
) cases (prose, url);
select is(promoted('{"pr": {"url": "https://a.example.com/1"}}', 'artifact_url'), 'https://a.example.com/1', 'a URL inside an object');
select is(length(promoted(jsonb_build_object('pr', 'https://a.example.com/' || (select string_agg(md5(n::text), '') from generate_series(1, 300) n)), 'artifact_url')),
  9622, 'a URL longer than a btree entry');
select matches(receipt(jsonb_build_object('pr', 'https://a.example.com/' || repeat('a', 17000))) #>> '{warnings,0}',
  'no URL of at most 16384 characters', 'but not as long as an entry');
select is(promoted('{"issue": "https://a.example.com/1"}', 'artifact_url'), null, 'never the other gate''s key');
select is(promoted('{"issue": "https://a.example.com/1"}', 'artifact_url', 'issue'), 'https://a.example.com/1', 'the issue gate''s key');
select is(promoted('{"producing_session": "https://a.example.com/s/88. Second try."}', 'producing_session_url'),
  'https://a.example.com/s/88', 'the session is lifted out of prose');
select is(promoted('{"producing_session": "none", "spawned_session": "https://a.example.com/s/9"}', 'producing_session_url'),
  'https://a.example.com/s/9', 'else the spawned session');
select is(promoted('{"decision": " Hold "}', 'decision'), 'Hold', 'the verdict is trimmed');
select is(promoted('{"writing_session_id": "s1", "recorded_by": "x"}', 'writing_session_id'), null, 'the session never comes from the entry');

select is(receipt('{}') -> 'warnings', $$[
  "The entry has no URL under \"pr\", so this decision has no artifact.",
  "The entry has no \"decided_at\", so this decision is undated.",
  "The entry has no text under \"decision\", so this decision has no verdict."]$$, 'each missing key is named');
select matches(receipt('{"decided_at": "03/04/2026"}') ->> 'warnings', 'decided_at.*03/04/2026.*ambiguous', 'an ambiguous date');
select matches(receipt('{}', 'shop_stagign') ->> 'warnings', 'is new, and close to ."shop_staging', 'a near miss founds a surface, with a warning');
select matches(receipt('{"decided_at": "2999-03-04"}') ->> 'warnings', 'in the future', 'a date that has not come');
select matches(receipt('{"decided_at": "0026-12-20"}') ->> 'warnings', 'before 1970', 'a year of two digits');
select is(gateledger.normalize_surface(U&'CAFE\0301'), U&'caf\00E9', 'an accent is one spelling, however it was typed');
select doesnt_match(receipt('{}', 'billing') ->> 'warnings', 'is new', 'a distant one gets none');

select is(receipt('{"a": {"b": [1, {"Human_Feedback": 1, "c": 2}]}, "humanFeedback": [], "x.y": {"ｈｕｍａｎ feedback": 1}}') -> 'dropped',
  '["a.b[1].Human_Feedback", "[\"x.y\"][\"ｈｕｍａｎ feedback\"]", "humanFeedback"]', 'each dropped path is in the receipt');
select is(promoted('{"human_feedback_count": 1, "s": "human_feedback", "l": [null, [], {"HUMAN-FEEDBACK": 1}]}', 'payload')::jsonb,
  '{"human_feedback_count": 1, "s": "human_feedback", "l": [null, [], {}]}', 'all else stays');
select is(promoted('{"n": [9007199254740993, 0.1000000000000000000001, 1.50]}', 'payload'),
  '{"n": [9007199254740993, 0.1000000000000000000001, 1.50]}', 'numbers keep every digit');
select is(receipt(jsonb_build_object('human' || repeat(U&'\200B', 45) || repeat(U&'\0301', 9000) || repeat(U&'\0316', 9000) || 'feedback', 1))
  #> '{gate_decision,payload}', '{}', 'no amount of padding hides the key');
select is(length(receipt(jsonb_build_object(repeat('k', 20000), '[{"humanfeedback": 1}]'::jsonb)) #>> '{dropped,0}'), 500, 'a long path is cut');

select * from finish();
