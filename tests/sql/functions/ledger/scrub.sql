\ir ../../begin.psql
select plan(15);

-- A deep entry is read another way than a shallow one.
select is((gateledger_private.scrub(format(wrapper, entry)::jsonb)).kept, format(wrapper, kept)::jsonb, format(wrapper, entry))
from (values
  ('{"human\nfeedback": 1, "\"human\\feedback\"": {"a": [1, {}]}, "z": 1}', '{"z": 1}'),
  ('{"a": "\\", "human_feedback": "},", "longer than the forged": [1, "]", {"b": ":"}]}', '{"a": "\\", "longer than the forged": [1, "]", {"b": ":"}]}'),
  ('{"a": "\"human_feedback\": 1", "b": ": human_feedback"}', '{"a": "\"human_feedback\": 1", "b": ": human_feedback"}'),
  ('{": human_feedback": 1, "": ": x"}', '{"": ": x"}'),
  ('{"human_feedback\u3164": 1, "human_feedback\u115f": 1, "human_feedback\u1160": 1, "human_feedback\uffa0": 1}', '{}')
) cases (entry, kept), unnest(array['%s', '[[[[[[[[%s]]]]]]]]']) wrapper;

select is((gateledger_private.scrub('{"a": {"humanFeedback": null}, "b": {"human_feedback": [0]}, "human_feedback": []}')).dropped_blanks,
  '{a.humanFeedback,human_feedback}', 'the keys that held nothing are told apart');

create temporary table deep as
select (repeat('{"a":', 61) || '[' || repeat('{},', 30000) || '{"human_feedback": 1}]' || repeat('}', 61))::jsonb as entry;
select is((select (gateledger_private.scrub(entry)).dropped from deep),
  array[repeat('a.', 60) || 'a[30000].human_feedback'], 'a key at the bottom of a deep and wide entry');
select is((select gateledger_private.holds_feedback_key((gateledger_private.scrub(entry)).kept) from deep), false, 'is gone');

select results_eq($$
  select kept = to_jsonb(array_fill('{}'::jsonb, '{1200}')), cardinality(dropped)
  from gateledger_private.scrub(to_jsonb(array_fill('{"human_feedback": 1}'::jsonb, '{1200}')))
$$, 'values (true, 1000)', 'every key is dropped, and the first 1,000 are listed');

select doesnt_match(gateledger_app.tool_record_gate_decision('pr', 'shop', '{"human_feedback": []}') ->> 'text', 'Dropped',
  'an empty one raises no alarm');

select * from finish();
