\ir ../../begin.psql
select plan(17);

set local role gateledger_recorder;
select receipt(jsonb_build_object(
  'pr', 'https://git.example.com/pull/' || n, 'title', 't' || n, 'decided_at', date '2026-03-01' + n, 'reason', 'because ' || n,
  'decision', case when n <= 4 then 'merge' when n = 5 then 'HOLD' else 'hold' end
)) from generate_series(1, 12) n;
select receipt('{"title": "undated"}'), receipt('{"title": "other", "decision": "go"}', gate => 'issue_work');

-- t1 is corrected twice over, and t2 by a decision under another surface.
select gateledger.record_decision('pr', surface, jsonb_build_object(
  'pr', 'https://git.example.com/pull/' || n, 'title', title, 'decided_at', '2026-04-01', 'decision', 'reject'
), corrects_id => id_of('t' || n))
from (values (1, 'fix', 'shop'), (1, 'refix', 'shop'), (2, 'moved', 'web')) v (n, title, surface);

reset role;
insert into gateledger_private.gate_decision_feedbacks (gate_decision_id, verdict, received_at, author, channel) values
  (id_of('t1'), 'second', '2026-03-20', 'reviewer', 'web_ui'), (id_of('t1'), 'third', null, null, 'imported'),
  (id_of('t3'), 'first', '2026-03-21', 'reviewer', 'web_ui'), (id_of('other'), 'elsewhere', '2026-03-22', 'reviewer', 'web_ui');
insert into gateledger_private.gate_decisions (gate, surface, decision, payload) values ('tool_call', 'refund', 'approved', '{}');
create temporary view c as select gateledger.get_gate_calibration('PR-Merge', ' Shop ', lately => 4) as result;
grant select on c to gateledger_reader;
set local role gateledger_reader;

select is(result -> 'counts', '{"recorded": 15, "corrected": 3, "noted": 2, "notes": 3}', 'a decision is corrected or noted once') from c;
select is(result -> 'lately',
  '{"count": 4, "from": "2026-03-11", "to": "2026-04-01", "verdicts": [{"decision": "hold", "count": 3}, {"decision": "reject", "count": 1}]}',
  'lately is the newest that stand') from c;
select is(result -> 'before',
  '{"count": 8, "verdicts": [{"decision": "hold", "count": 5}, {"decision": "merge", "count": 2}, {"decision": null, "count": 1}]}',
  'before is the rest, in any letter case, without the corrected') from c;
select is(jsonb_path_query_array(result, '$.human_feedback[*].verdict'), '["first", "second", "third"]', 'notes, newest first') from c;
select is(result #>> '{human_feedback,1,gate_decision,reason}', 'because 1', 'a note comes with the reason that it answers') from c;
select is(jsonb_array_length(result #> '{human_feedback,1,gate_decision,corrected_by}'), 2, 'and says when that was corrected') from c;
select is(jsonb_path_query_array(result, '$.gate_decisions[*].title'), '["refix", "t12", "t11", "t10"]', 'the latest ratings') from c;
select is(jsonb_array_length(gateledger.get_gate_calibration('pr', 'shop') -> 'gate_decisions'), 10, 'at most ten of them');

select matches(gateledger.get_gate_calibration('pr', 'shpo') #>> '{warnings,0}', 'Did you mean "shop"', 'a typo is no "no precedent"');
select refuses($$select gateledger.get_gate_calibration('nope', 'shop')$$, 'unknown_gate', 'an unknown gate');
select refuses($$select gateledger.get_gate_calibration(null, 'shop')$$, 'invalid_argument', 'no gate');
select refuses($$select gateledger.get_gate_calibration('pr', ' ')$$, 'invalid_argument', 'a blank surface');
select refuses($$select gateledger.get_gate_calibration('pr', 'shop', 0)$$, 'invalid_argument', 'an empty window');

select is(jsonb_path_query_array(gateledger.list_gate_surfaces(), '$.gate_surfaces[*].count'), '[1, 12, 1]', 'surfaces, without reviews');
select is(gateledger.list_gate_surfaces('issue') -> 'gate_surfaces', '[{"gate": "issue_work", "surface": "shop", "count": 1,
  "corrected": 0, "noted": 1, "last_decided_at": null, "verdicts": [{"decision": "go", "count": 1}]}]', 'of one gate');
set local role gateledger_auditor;
select is(gateledger.list_gate_surfaces('tool_call') #>> '{gate_surfaces,0,surface}', 'refund', 'reviews, when named');

set local role gateledger_requester;
select throws_ok($$select gateledger.list_gate_surfaces()$$, '42501', null, 'a requester reads no ledger');

select * from finish();
