\ir ../../begin.psql
select plan(33);
set local role gateledger_admin;

select set_config('tap.link', gateledger.add_person(' Reviewer ', admin => true), true) is null;
select results_eq('select name, admin, status from gateledger.people', $$values ('Reviewer', true, 'invited')$$, 'a person starts invited');
select refuses($$select gateledger.add_person('ｒeviewer')$$, 'already_exists', 'neither case nor width makes a new name');
select refuses($$select gateledger.add_person(' ')$$, 'invalid_argument', 'a person needs a name');
select refuses($$select gateledger.add_person(U&'review\200Ber')$$, 'invalid_argument', 'a name hides nothing');
select refuses($$select gateledger.add_person(U&'alice\2800')$$, 'invalid_argument', 'not even behind a blank symbol');
select refuses($$select gateledger.add_person(U&'alice\FE0F')$$, 'invalid_argument', 'or a variation selector');
select refuses($$select gateledger.disable_person('reviewr')$$, 'not_found', 'disabling nobody');
select refuses($$select gateledger.reset_person('reviewr')$$, 'not_found', 'resetting nobody');

set local role gateledger_human;
select throws_ok($$select gateledger.add_person('other')$$, '42501', null, 'the pages'' login adds nobody by itself');
select is(gateledger_app.link_holder(current_setting('tap.link')), 'Reviewer', 'a link can be looked at');
select is(gateledger_app.set_password(current_setting('tap.link'), '{}', 'hash'), 'Reviewer', 'and is still good');
select refuses($$select gateledger_app.set_password(current_setting('tap.link'), '{}', 'other')$$, 'not_found', 'but only once');
select set_config('tap.session', gateledger_app.sign_in('reviewer', 'hash', 'a'), true) is null;

set local role gateledger_admin;
select is((select status from gateledger.people), 'active', 'a password makes them active');
select gateledger.disable_person('REVIEWER');
select is((select status from gateledger.people), 'disabled', 'until disabled');
set local role gateledger_human;
select is(gateledger_app.sign_in('reviewer', 'hash', 'a'), null, 'which ends the password');

set local role gateledger_admin;
select set_config('tap.link', gateledger.reset_person('reviewer'), true) is null;
select is((select status from gateledger.people), 'invited', 'a reset enables them');
set local role gateledger_human;
select refuses($$select gateledger_app.viewer(current_setting('tap.session'))$$, 'unauthenticated', 'and no old session comes back');

reset role;
select is_empty($$select from gateledger_private.people p where strpos(p::text, current_setting('tap.link')) > 0$$, 'the link is not stored');
update gateledger_private.people set link_expires_at = now();
select is((select status from gateledger.people), 'link expired', 'a link expires');
select refuses($$select gateledger_app.set_password(current_setting('tap.link'), '{}', 'hash')$$, 'not_found', 'and then sets nothing');
select is(length(gateledger_private.name_key(repeat('a', 2000))), 1000, 'only so much of a name is ever normalised');

select sign_in('no admin') as session \gset
set local role gateledger_human;
select refuses(format('select gateledger_app.%s', call), 'forbidden', 'only an admin may ' || split_part(call, '(', 1))
from unnest(array[$$manage_person('add', 'Bo', true)$$, $$manage_group('add', 'finance', 'no admin')$$,
  format('people_page(%L)', :'session'), format($$administration_page(%L, '{}', false)$$, :'session')]) call;

reset role;

select gateledger.add_person('Bo'), gateledger.disable_person('Bo');
set local role gateledger_admin;
select gateledger.set_admin('bo', true);
select refuses($$select gateledger.set_admin('reviewer', false)$$, 'invalid_argument', 'the last admin who can sign in stays one');
select refuses($$select gateledger.set_admin('bo', null)$$, 'invalid_argument', 'null is neither');
select gateledger.set_admin('no admin', true), gateledger.set_admin('no admin', true), gateledger.set_admin('reviewer', false);
select results_eq('select name from gateledger.people where admin order by created_at, name', $$values ('Bo'), ('no admin')$$, 'until there is another');
select results_eq($$select subject, details -> 'admin' from gateledger.admin_events where action = 'person.changed' order by id$$,
  $$values ('Bo', 'true'::jsonb), ('no admin', 'true'), ('Reviewer', 'false')$$, 'each change is in the record, once');
set local role gateledger_human;
select throws_ok($$select gateledger.set_admin('reviewer', true)$$, '42501', null, 'the pages'' login makes no admin by itself');
select refuses(format('select gateledger_app.manage_person(%L, %L, null)', action, name), 'invalid_argument', why) from (values
  ('reset', 'Bo', 'a reset from a stale page enables nobody'),
  ('enable', 'reviewer', 'and enabling from one ends no password'),
  ('demote', 'no admin', 'an admin does not unmake themselves')
) stale (action, name, why);
select * from finish();
