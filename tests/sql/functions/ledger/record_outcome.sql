\ir ../../begin.psql
select plan(33);

create function tap.url(n integer) returns text language sql return 'https://git.example.com/acme/shop/pull/' || n;
create function tap.rate(n integer, verdict text, corrects text default null) returns jsonb
language sql return gateledger.record_decision('pr', 'shop',
  jsonb_build_object('pr', url(n), 'decision', verdict, 'title', verdict || n), corrects_id => id_of(corrects));
create function tap.turned_out() returns jsonb
language sql return gateledger.get_gate_calibration('pr', 'shop') -> 'outcomes';

set local role gateledger_recorder;
select count(rate(n, 'merge')) from generate_series(1, 4) n;
select rate(5, 'hold');
select gateledger.get_gate_calibration('pr', 'shop') - 'outcomes' as before \gset
select is(turned_out(), '[]', 'no outcomes yet');

set local timezone = 'Asia/Tokyo';
select gateledger.record_outcome('pr', url(1), ' reverted ', '2026-03-02', url(9), 'k') as first \gset
select ok(:'first'::jsonb @> '{"replayed": false, "warnings": [], "outcome": {"outcome": "reverted", "gate": "pr_merge",
  "occurred_at": "2026-03-02T00:00:00.000000Z", "provenance": "reported by a program, unverified"}}', 'the receipt');
select is(gateledger.record_outcome('pr', url(1), 'reverted', '2026-03-02T09:00+09:00', url(9), 'k'),
  :'first'::jsonb || '{"replayed": true}', 'a retry gives the first row');
select refuses($$select gateledger.record_outcome('pr', url(2), 'reverted', idempotency_key => 'k')$$,
  'idempotency_conflict', 'other content under its key');

select gateledger.record_outcome('pr', url(n), word) from (values (1, 'Reverted'), (2, 'reverted'), (2, 'incident')) o (n, word);
select is(turned_out(), '[{"decision": "merge", "count": 4, "outcomes": [
  {"outcome": "reverted", "count": 2}, {"outcome": "incident", "count": 1}]}]', 'an artifact counts once for each outcome');
select is(gateledger.get_gate_calibration('pr', 'shop') - 'outcomes', :'before', 'an outcome is in no mix, and is no note');

select rate(2, 'hold', corrects => 'merge2');
select is(turned_out(), '[{"decision": "merge", "count": 4, "outcomes": [
  {"outcome": "reverted", "count": 2}, {"outcome": "incident", "count": 1}]}]', 'outcomes stay with a corrected rating');
select gateledger.record_outcome('pr', url(2), 'late');
select gateledger.record_decision('pr', 'shop', '{"reason": "Not mine"}', retracts_id => id_of('hold2'));
select is(jsonb_array_length(turned_out()), 1, 'a retracted rating has none');
select is(gateledger.get_gate_calibration('pr', 'shop') #> '{lately,verdicts}',
  '[{"decision": "merge", "count": 3}, {"decision": "hold", "count": 1}]', 'and neither it nor its retraction is in a mix');
select is(gateledger.get_gate_calibration('pr', 'shop') #> '{before,count}', '0', 'lately or before');

select matches(gateledger.record_outcome('pr', url(3) || '/files', 'reverted') ->> 'warnings', 'meant .*pull/3\\"',
  'a near miss of a URL is named');
select matches(gateledger.record_outcome('issue', url(3), 'reverted') ->> 'warnings', 'has no rating',
  'another gate has not rated it');
select gateledger.record_outcome('pr', url(6), 'reverted');
select rate(6, 'merge');
select is(turned_out() #> '{0,outcomes,0}', '{"outcome": "reverted", "count": 3}', 'an outcome waits for its rating');

select refuses('select gateledger.record_outcome(' || arguments || ')', code, arguments) from (values
  ($$'nope', url(1), 'x'$$, 'unknown_gate'), ($$'tool_call', url(1), 'x'$$, 'reserved_gate'),
  ($$'pr', '#1', 'x'$$, 'invalid_argument'), ($$'pr', url(1), ' '$$, 'invalid_argument'),
  ($$'pr', url(1), repeat('x', 101)$$, 'invalid_argument'), ($$'pr', url(1), 'x', '05/08/2026'$$, 'invalid_argument'),
  ($$'pr', url(1), 'x', '2026-02-30'$$, 'invalid_argument'), ($$'pr', url(1), 'x', '2999-01-01'$$, 'invalid_argument'),
  ($$'pr', url(1), 'x', null, 'javascript:alert(1)'$$, 'invalid_argument')
) cases (arguments, code);

set local role gateledger_reader;
select throws_ok($$select gateledger.record_outcome('pr', url(1), 'x')$$, '42501', null, 'a reader records none');
select is((select count(*) from gateledger.outcomes), 8::bigint, 'but reads them');

set local role gateledger_recorder;
select matches(gateledger.record_outcome('pr', url(4), 'revertd') ->> 'warnings', 'is new, and close to ..reverted',
  'a misspelt outcome draws a warning');
select is(gateledger.record_outcome('pr', url(4), word) -> 'warnings', '[]', why) from (values
  ('REVERTED', 'letter case is no misspelling'), ('revertd', 'a spelling is new only once'), ('hotfix', 'another word is no misspelling')
) cases (word, why);

reset role;
select refuses('delete from gateledger_private.outcomes', 'append_only', 'outcomes are append-only');
select gateledger.checkpoint();
select is(found_after('select'), 'nothing', 'they verify');
select isnt(found_after($$alter table gateledger_private.outcomes disable trigger outcomes_append_only;
  update gateledger_private.outcomes set outcome = 'fine'$$), 'nothing', 'and a change to one shows');

insert into gateledger_private.outcomes (gate, artifact_url, outcome, principal, recorded_by, recorded_via)
select 'pr_merge', url(1), 'flaky', 'ci', 'ci', 'sql' from generate_series(1, 998);
select refuses($$select gateledger.record_outcome('pr', url(1), 'x')$$, 'too_many', 'an artifact has at most 1,000');
select is(jsonb_array_length(gateledger_private.outcomes_of('pr_merge', url(1))), 20, 'of which a decision shows 20');

select * from finish();
