\ir ../begin.psql
select plan(17);

select gateledger.record_decision('pr', 'shop', '{"title": "a", "n": 1.0}', writing_session_id => 's1');
insert into gateledger_private.gate_decision_feedbacks (gate_decision_id, verdict, channel) values (id_of('a'), 'wrong', 'imported');
set constraints all immediate;

select refuses(statement, 'append_only', 'even the owner: ' || statement)
from unnest(array[
  'update gateledger_private.gate_decisions set decision = ''x''',
  'update gateledger_private.gate_decisions set writing_session_id = null',
  'update gateledger.decisions set surface = ''x''',
  'delete from gateledger_private.gate_decisions',
  'update gateledger_private.gate_decision_feedbacks set verdict = ''x''',
  'delete from gateledger_private.gate_decision_feedbacks',
  'truncate gateledger_private.gate_decisions cascade',
  'truncate gateledger_private.gate_decision_feedbacks cascade',
  'truncate gateledger_private.sessions cascade',
  'truncate gateledger_private.gates cascade'
]) statement;
select throws_like('delete from gateledger_private.gate_decisions', '%append-only%', 'the message says so');
select has_trigger('gateledger_private', 'gate_decisions', 'gate_decisions_append_only', 'the trigger has its contract name');

insert into gateledger_private.gate_decisions (gate, surface, title, payload)
values ('pr_merge', 'shop', 'direct', '{"a": [{"Human Feedback": 1}], "b": 2}');
select is((select payload from gateledger.decisions where title = 'direct'), '{"a": [{}], "b": 2}', 'a direct INSERT is scrubbed');

set local role gateledger_admin;
select lives_ok($$select gateledger.delete_session('s1')$$, 'an admin deletes a session');
select results_eq($$select writing_session_id, recorded_by from gateledger.decisions where title = 'a'$$,
  $$values (null::text, session_user::text collate "default")$$, 'which clears the pointer and keeps the recorder');
select refuses($$select gateledger.delete_session('s1')$$, 'not_found', 'once');
reset role;
select refuses('update gateledger_private.gate_decisions set writing_session_id = null', 'append_only', 'a cleared row is as fixed as any');

select * from finish();
