\ir ../../begin.psql
select plan(6);

select refuses('select gateledger_private.signed_in_person()', 'unauthenticated', 'a login is not a person');
select gateledger_private.present(gateledger.create_key('bot', '{read,record,request}'), 'api');
select refuses('select gateledger_private.signed_in_person()', 'unauthenticated', 'nor is a key');

set local role gateledger_human;
select sign_in('Reviewer') is null;
reset role;
select is(gateledger_private.signed_in_person(), 'Reviewer', 'a live session names its person');

update gateledger_private.sign_ins set expires_at = now();
select refuses('select gateledger_private.signed_in_person()', 'unauthenticated', 'a session expires');

select sign_in('reviewer') is null;
select is((select count(*) from gateledger_private.sign_ins), 1::bigint, 'signing in sweeps the expired ones');
update gateledger_private.people set disabled_at = now();
select refuses('select gateledger_private.signed_in_person()', 'unauthenticated', 'a disabled person has none');

select * from finish();
