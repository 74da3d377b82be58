-- However its corrections cite each other, one version of a rating stands.
\ir ../../begin.psql
select plan(11);

create function tap.rate(title text, corrects text default null, day date default '2026-03-01') returns jsonb
language sql return gateledger.record_decision('pr', 'shop', jsonb_build_object(
  'pr', 'https://a.example.com/1', 'title', title, 'decision', title, 'decided_at', day, 'reason', case title when 'a' then 'rounding' end
), corrects_id => id_of(corrects));
-- What stands by search, the view, calibration, the list of surfaces, the chart and precedents.
create function tap.standing() returns text[]
language sql return array[
  titles('{"current": true}'),
  (select string_agg(title, ' ') from gateledger.decisions where corrected_by = '{}' and retracts_id is null),
  jsonb_path_query_array(gateledger.get_gate_calibration('pr', 'shop'), '$.*.verdicts[*].decision') #>> '{}',
  jsonb_path_query_array(gateledger.list_gate_surfaces(), '$.gate_surfaces[*].verdicts[*].decision') #>> '{}',
  jsonb_path_query_array(gateledger_private.chart_series(gateledger_private.parse_filters('{}'), 'week'),
    '$[*].verdicts[*].verdict') #>> '{}',
  (select d.title from gateledger_private.current_rating('pr_merge', 'https://a.example.com/1') c join gateledger.decisions d using (id))
];
create function tap.stands(title text, description text) returns text
language sql return is(standing(), array[title, title] || array_fill(format('["%s"]', title), '{3}') || title, description);

select rate('a');
select rate('b', 'a', '2026-03-02');
select rate('c', 'a');
select stands('c', 'the second correction stands, whatever its date');
select is(gateledger.get_gate_decision(id_of('b')) #> '{gate_decision,corrected_by}', jsonb_build_array(id_of('c')),
  'the first says what replaced it');
select is(gateledger.get_gate_calibration('pr', 'shop') -> 'counts', '{"recorded": 3, "corrected": 2, "noted": 0, "notes": 0}', 'counts');
select rate('d', 'b');
select stands('d', 'a correction of the one that gave way');
select rate('e', 'a');
select stands('e', 'and one of the original, again');
select gateledger.record_decision('pr', 'shop', '{}', retracts_id => id_of('e'));
select stands('d', 'retracting one of two corrections leaves the other');
select gateledger.checkpoint();
select is(found_after('select'), 'nothing', 'the marks agree with the record');
select gateledger.rebuild_search();
select stands('d', 'and are rebuilt from it');

insert into gateledger_private.gate_decision_feedbacks (gate_decision_id, verdict, channel)
select min(id), 'on ' || title, 'imported' from gateledger.decisions where title in ('a', 'd', 'e') group by title order by 1;
select is(jsonb_path_query_array(gateledger.find_precedents('pr', '{"a": "rounding"}'), '$.precedents[*].human_feedback[*].verdict'),
  '["on a", "on d"]', 'a precedent has the notes on what it corrects, and none on what was retracted');
select matches(gateledger_app.tool_find_gate_precedents('pr', '{"a": "rounding"}') ->> 'text',
  format('"on a" \(on #%s, whose verdict was "a"\)\nNOTE.*"on d"\n', id_of('a')), 'a model is told which verdict a note answers');

select receipt('{"title": "x", "reason": "locale"}', gate => 'issue');
select gateledger.record_decision('issue', 'shop', '{"title": "y"}', corrects_id => id_of('x'));
select gateledger.record_decision('issue', 'shop', '{"title": "z"}', corrects_id => id_of('x'));
insert into gateledger_private.gate_decision_feedbacks (gate_decision_id, verdict, channel) values (id_of('x'), 'wrong', 'imported');
select ok(gateledger.find_precedents('issue', '{"a": "locale"}') -> 'precedents'
  @> '[{"title": "z", "human_feedback": [{"verdict": "wrong"}]}]', 'with no URL, the precedent still has its original''s note');

select * from finish();
