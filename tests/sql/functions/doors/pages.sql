\ir ../../begin.psql
select plan(8);

set local role gateledger_human;
select is(gateledger_app.claim_form('one'), null, 'a new form has no result');
select is(gateledger_app.finish_form('one', '"gls_made_up"'), '"gls_made_up"', 'its result is passed on');
select is(gateledger_app.claim_form('one'), '"gls_made_up"', 'and is what its second sending gets');
select gateledger_app.claim_form('two'), gateledger_app.finish_form('two', null);
select is(gateledger_app.claim_form('two'), 'null', 'a form that gave nothing is not new either');
select ok(gateledger_app.form_was_sent('two') and not gateledger_app.form_was_sent('three'), 'asking claims nothing');

reset role;
select is_empty($$select from gateledger_private.sent_forms where position('gls_made_up' in result) > 0$$,
  'a copy of the table holds no session');

update gateledger_private.sent_forms set sent_at = now() - interval '25 hours' where digest = sha256('one');
update gateledger_private.sent_forms set sent_at = now() - interval '23 hours' where digest = sha256('two');
select gateledger_app.claim_form('three'), gateledger_app.finish_form('three', '1');
select ok(not gateledger_app.form_was_sent('one'), 'a form older than any sign-in is forgotten');
select ok(gateledger_app.form_was_sent('two'), 'a younger one is not');

select * from finish();
