\ir ../../begin.psql
select plan(15);

create function tap.report(key text) returns jsonb
language sql return gateledger.record_outcome('pr', 'https://a.example.com/1', 'reverted', idempotency_key => key);
set local role gateledger_recorder;
select receipt('{"title": "a", "pr": "https://a.example.com/1", "decision": "merge"}');
select report('k') #>> '{outcome,id}' as wrong \gset

select ok(gateledger.retract_outcome(:wrong, 'Another PR.') @> '{"replayed": false,
  "outcome": {"outcome": "reverted", "retracted": true, "retraction_reason": "Another PR."}}', 'the receipt');
select is(gateledger.get_gate_calibration('pr', 'shop') -> 'outcomes', '[]', 'it is not counted');
select is(gateledger.get_gate_decision(id_of('a')) #> '{gate_decision,outcomes}', null, 'nor listed with its decision');
select results_eq('select id, retracted from gateledger.outcomes', format('values (%s::bigint, true)', :wrong),
  'the view keeps the report, and does not show its retraction as a second one');
select ok(gateledger.retract_outcome(:wrong, 'Again.') @> '{"replayed": true, "outcome": {"retraction_reason": "Another PR."}}',
  'a second retraction adds nothing');
select matches(report('k') ->> 'warnings', 'was retracted', 'a retry of the report does not bring it back');
select refuses(format('select gateledger.retract_outcome(%s)', id), 'not_found', what)
from (values (0, 'no such outcome'), (:wrong + 1, 'a retraction is none')) cases (id, what);
select report('again');
select is(gateledger.get_gate_calibration('pr', 'shop') #> '{outcomes,0,outcomes,0,count}', '1', 'a new report counts');

set local role gateledger_reader;
select throws_ok(format('select gateledger.retract_outcome(%s)', :wrong), '42501', null, 'a reader retracts none');

reset role;
select gateledger.checkpoint();
select is(array(select leaf::jsonb ->> 'v' from gateledger.sealed_log where kind = 'outcome' order by id), '{2,3,2}',
  'only the retraction has a leaf of version 3');
select is(found_after('select'), 'nothing', 'they verify');
select isnt(found_after('alter table gateledger_private.outcomes disable trigger outcomes_append_only;
  update gateledger_private.outcomes set ' || change || ' where retracts_id is not null'), 'nothing', change || ' shows')
from unnest(array['reason = null', 'retracts_id = id']) change;

select doesnt_match(gateledger.retract_outcome(max(id), 'Sent with ' || gateledger.create_key('ci', '{record}'))::text, 'glk_',
  'a credential in the reason is not stored') from gateledger.outcomes;

select * from finish();
