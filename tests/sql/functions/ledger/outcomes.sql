-- Which rating an outcome belongs to, and what it is counted out of.
\ir ../../begin.psql
select plan(17);
set local timezone = 'UTC';

create function tap.url(n integer) returns text language sql return 'https://git.example.com/pull/' || n;
create function tap.rate(n integer, verdict text, day date, corrects text default null) returns jsonb
language sql return gateledger.record_decision('pr', 's' || n,
  jsonb_build_object('pr', url(n), 'decision', verdict, 'decided_at', day, 'title', verdict || n),
  corrects_id => id_of(corrects || n));
create function tap.revert(n integer, moment text default null) returns jsonb
language sql return gateledger.record_outcome('pr', url(n), 'reverted', moment);
create function tap.blamed(n integer) returns text
language sql return (
  select string_agg(concat(v -> 'outcomes' -> 0 -> 'count', ' of ', v -> 'count', ' ', v ->> 'decision'), ', ')
  from jsonb_array_elements(gateledger.get_gate_calibration('pr', 's' || n) -> 'outcomes') v
);
set local role gateledger_recorder;

select rate(1, 'merge', '2026-03-01'), revert(1, '2026-03-04'), rate(1, 'hold', '2026-03-05', corrects => 'merge');
select rate(2, 'merge', '2026-03-01'), rate(2, 'hold', '2026-03-05'), revert(2, '2026-03-04');
select rate(3, 'merge', '2026-03-01'), revert(3, '2026-03-04'), rate(3, 'hold', '2026-03-01', corrects => 'merge');
select rate(4, 'merge', current_date), revert(4), rate(4, 'hold', current_date, corrects => 'merge');
select rate(5, 'merge', '2026-03-01'), revert(5, current_date::text), rate(5, 'hold', current_date);
select rate(6, 'hold', '2026-03-01'), rate(6, 'merge', current_date), revert(6, current_date::text);
select rate(7, 'hold', '2026-03-01'), rate(7, 'merge', null, corrects => 'hold'), revert(7);
select rate(8, 'hold', '2026-03-01'), revert(8, '2026-03-04T09:00Z'), rate(8, 'merge', '2026-03-04');
select rate(9, 'merge', current_date + 1), revert(9);
select rate(10, 'merge', '2026-03-01'), rate(10, 'MERGE', '2026-03-02'), rate(10, 'merge', '2026-03-03'), revert(10);
select rate(11, 'hold', '2026-03-01'), rate(11, 'merge', '2026-03-01', corrects => 'hold'), revert(11, '2026-03-04');
select rate(13, 'go', '2026-03-01'), rate(13, 'hold', '2026-03-03', corrects => 'go'),
  rate(13, 'merge', '2026-03-02', corrects => 'go'), revert(13);

set local timezone = 'Pacific/Kiritimati';
select is(blamed(n), '1 of 1 merge', what) from (values
  (1, 'a later correction does not take the outcome'), (2, 'nor does a later rating, though it was recorded first'),
  (3, 'nor a correction that keeps the date'), (4, 'nor one on the same day'),
  (5, 'nor a rating made later on the day that a bare date gives'), (6, 'but one made earlier that day does'),
  (7, 'as does an undated correction from before it'), (8, 'and a past rating of the outcome''s own day'),
  (9, 'a gate east of UTC'), (10, 'an artifact rated three times is one artifact'),
  (11, 'a correction that was known by the time of the report'), (13, 'the one of two corrections that stood')
) cases (n, what);

select rate(12, 'merge', '2026-03-05');
select matches(revert(12, '2026-03-04') ->> 'warnings', 'dated after this outcome', 'an outcome before any rating says so');
select is(blamed(12), null, 'and counts for none');
select is((select decision_id from gateledger.outcomes where artifact_url = url(1)), id_of('merge1'), 'the view names the rating');
select is(gateledger.get_gate_decision(id_of('hold1')) #> '{gate_decision,outcomes,0,decision_id}', to_jsonb(id_of('merge1')),
  'as does the correction');
select matches(gateledger_app.tool_get_gate_decision(id_of('hold1')) ->> 'text', 'counts against #' || id_of('merge1'),
  'to a model too');

select * from finish();
