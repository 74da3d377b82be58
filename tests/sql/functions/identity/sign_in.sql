\ir ../../begin.psql
select plan(15);

select gateledger_app.set_password(gateledger.add_person('reviewer'), '{"salt": "00"}', 'right') is null;
select is((select password_digest from gateledger_private.people), sha256('right'), 'the hash itself is not stored');

create function pg_temp.guess(name text, address text, times integer) returns bigint language sql as $$
  select count(gateledger_app.sign_in(name, 'wrong', address)) from generate_series(1, times)
$$;

set local role gateledger_human;
select is(gateledger_app.password_recipe('Reviewer', 'a'), '{"salt": "00"}', 'the recipe of a known name');
select is(gateledger_app.password_recipe('nobody', 'a'), null, 'none for another');
select refuses($$select gateledger_app.sign_in('', 'right', 'a')$$, 'invalid_argument', 'a name is required');
select is(gateledger_app.sign_in('reviewer', null, 'a'), null, 'no hash opens nothing');
select is(pg_temp.guess('reviewer', 'a', 8), 0::bigint, 'nor does a wrong one');

select set_config('tap.session', gateledger_app.sign_in('reviewer', 'right', 'a'), true) is null;
select is(gateledger_app.viewer(current_setting('tap.session')) #>> '{viewer,name}', 'reviewer', 'the tenth attempt may be right');
select gateledger_app.sign_out(current_setting('tap.session'));
select refuses($$select gateledger_app.viewer(current_setting('tap.session'))$$, 'unauthenticated', 'signing out ends it');

select lives_ok($$select pg_temp.guess('reviewer', 'a', 10), pg_temp.guess('nobody', 'a', 10)$$, 'success began the count again');
select refuses($$select gateledger_app.sign_in('REVIEWER', 'right', 'a')$$, 'too_many', 'ten failures stop even the right hash');
select refuses($$select gateledger_app.password_recipe('nobody', 'a')$$, 'too_many', 'an unknown name behaves the same');
select isnt(gateledger_app.sign_in('reviewer', 'right', 'b'), null, 'another address is not locked out');
select pg_temp.guess('reviewer', n::text, 10) from generate_series(1, 9) n;
select refuses($$select gateledger_app.sign_in('reviewer', 'right', 'b')$$, 'too_many', 'until a hundred in all');

reset role;
update gateledger_private.sign_in_failures set failed_at = now() - interval '15 minutes';
select pg_temp.guess('reviewer', 'a', 1);
select is((select count(*) from gateledger_private.sign_in_failures), 1::bigint, 'old failures lapse and are swept');

set local role gateledger_recorder;
select throws_ok($$select gateledger_app.sign_in('reviewer', 'right', 'b')$$, '42501', null, 'an agent''s login cannot sign in');

select * from finish();
