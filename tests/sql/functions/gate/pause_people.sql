-- One person's pause beside another's, and who is shown them.
\ir ../../begin.psql
select plan(13);

select gateledger.add_person('root', admin => true), sign_in('ann'), sign_in('bob');
select gateledger.create_key('anns', '{request}', 'ann') as key \gset
select set_config('gateledger.credential', :'key', true), gateledger.request_decision('secret-task', 'deploy', 'Deploy');
create function tap.shown(person text) returns jsonb language sql return gateledger_app.agents_page(tap.sign_in(person));
create function tap.pause_by(person text) returns text
language sql security definer return (select id::text from gateledger.pauses where paused_by = person);

set local role gateledger_human;
select is(shown('ann') #>> '{agents,0,tasks,0,task_id}', 'secret-task', 'an owner is offered their agent''s tasks');
select is(shown('bob') -> 'agents', '[]', 'a colleague is not');
select throws_ok($$select gateledger_app.pause_as_person('absent', null)$$, 'GL009', null, 'and cannot tell which keys exist');

select sign_in('root'), gateledger_app.pause_as_person('anns', null), sign_in('ann');
select ok(gateledger_app.pause_as_person('anns', null), 'an owner''s pause goes on top of an admin''s');
select throws_ok($$select gateledger_app.resume_as_person(pause_by('root'))$$, 'GL009', null, 'the owner cannot lift the admin''s');
select ok(gateledger_app.resume_as_person(pause_by('ann')), 'but can lift their own');
select is(jsonb_path_query_array(shown('ann'), '$.viewer.pauses[*].paused_by'), '["root"]', 'which leaves the admin''s');

select gateledger_app.pause_as_person('anns', null), sign_in('root'), gateledger_app.resume_as_person(pause_by('root'));
select is(jsonb_path_query_array(shown('root'), '$.pauses[*].paused_by'), '["ann"]', 'an admin who lifts their own leaves the owner''s');
select is(shown('bob') #> '{viewer,pauses}', '[]', 'a colleague''s banner does not show it');
select ok(not gateledger_app.resume_as_person(pause_by('ann')), 'and to them it does not exist');
select sign_in('root'), gateledger_app.pause_as_person(null, null);
select is(shown('bob') #> '{viewer,pauses,0,may_resume}', 'false', 'everyone is shown the whole gate''s pause');

reset role;
select is((select person from gateledger.admin_events where action = 'pause.lifted' order by id limit 1), 'ann', 'the record names who resumed');
select as_service(), gateledger.pause('anns'), gateledger.resume('anns');
select is_empty($$select from gateledger.pauses where key_name = 'anns'$$, 'the operator''s resume lifts both kinds');

select * from finish();
