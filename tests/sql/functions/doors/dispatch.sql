\ir ../../begin.psql
select plan(4);

select gateledger.create_key('agent', '{read}') as key \gset
select first_calls from gateledger_app.identify(:'key') \gset

select ok(:'first_calls'::text[] @> '{request_decision,validate_approval,validate_approval_token,get_decision}',
  'the functions and tools of approvals come first');
select ok(not :'first_calls'::text[] && '{search_decisions,search_gate_decisions,record_decision}', 'and no others');
select is((gateledger_app.identify('glk_guess')).key_id, null, 'a made-up key has no share of its own');
select key_id from gateledger_app.identify(:'key') \gset
select gateledger.rotate_key('agent') as rotated \gset
select is((gateledger_app.identify(:'rotated')).key_id, :key_id::bigint, 'nor does rotating a key give it a second');

select * from finish();
