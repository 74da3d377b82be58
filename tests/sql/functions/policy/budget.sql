\ir ../../begin.psql
\ir ../../helpers/policy.psql
select no_plan();

create function tap.budget(fields jsonb default '{}', tool_name text default 't') returns integer
language sql return gateledger.apply_policy(jsonb_build_object('tools', jsonb_build_object(tool_name, jsonb_build_object('default', 'allow', 'rules', array[
  jsonb_strip_nulls('{"type": "budget", "key": "amount", "per": ["order"], "within": 3600, "value": 200, "action": "review"}' || fields)]))));
create function tap.refund("order" text, amount numeric) returns text
language sql return decided(jsonb_build_object('order', "order", 'amount', amount), 't', "order");
-- What an order has used, without using any.
create function tap.used("order" text) returns numeric
language sql return gateledger_private.tally_total(
  (tap.judged('t', jsonb_build_object('order', "order", 'amount', 0))).charges[1].tally_id, clock_timestamp());

select gateledger.apply_policy(one_tool('{"default": "allow"}'));
select refund('early', 150), refund('early', -100);
select budget();
select is(array[refund('early', 50), refund('early', 0.01)], '{allow,review}', 'calls from before the policy count, and a negative one gave nothing back');

select isnt_empty($$select from gateledger_private.budget_tallies t join gateledger_private.budget_entries e on e.tally_id = t.id$$,
  'a call writes its tally''s row, which is what makes a rival wait');

select is(array(select refund('a', 99) from generate_series(1, 4)), '{allow,allow,review,review}', 'small calls add up');
select is(array[refund('a', 2), refund('b', 200)], '{allow,allow}', 'neither a waiting call nor another order uses the budget');
select is(array[decided('{"order": 7, "amount": 100}'), decided('{"order": 7.0, "amount": 100}'), refund('7', 1)], '{allow,allow,review}', '7, 7.0 and "7" are one');
select is(array[refund('Été1', 100), refund('éTÉ1', 100), refund(' été1 ', 1)], '{allow,allow,review}', 'so are spellings that differ in case or padding');
select is(decided(payload::jsonb), 'review', 'doubt: ' || payload)
from unnest(array['{"order": "c", "amount": -1}', '{"order": "c", "amount": "1"}', '{"amount": 1}', '{"order": null, "amount": 1}',
  '{"order": ["c"], "amount": 1}', '{"order": "c", "Order": "a", "amount": 1}', '{"order": "c"}']) payload;

select gateledger.request_decision('r', 't', 's', '{"order": "replayed", "amount": 150}', idempotency_key => 'once');
select is(gateledger.request_decision('r', 't', 's', '{"order": "replayed", "amount": 150}', idempotency_key => 'once') ->> 'status', 'allow',
  'a replay keeps its answer');
select is(used('replayed'), 150.0, 'and counts once');

do $$ begin perform refund('undone', 150); raise raise_exception; exception when raise_exception then null; end $$;
select is(used('undone'), 0.0, 'a rollback gives the budget back');

select refund('revised', 300);
select gateledger.log_event('revised', 'revision.revised.' || (poll('revised') ->> 'thread_id'), null,
  '{"revision": {"revision_id": "2", "tool_name": "t", "subject": "s", "request_payload": {"order": "revised", "amount": 120}}}');
select is(used('revised'), 120.0, 'only the revision that was allowed counts');

select refund(name, 300), review(name, 'approve') from unnest('{spent,withdrawn,lapsed,unspent}'::text[]) name;
select refund('rejected', 300), review('rejected', 'reject');
select is(array[used('unspent'), used('rejected')], '{300,0}', 'an approval counts at once');
select gateledger.require_approval('spent', poll('spent') ->> 'approval_token', 't', '{"order": "spent", "amount": 300}');
select poll('withdrawn') ->> 'thread_id' as withdrawn \gset
select sign_in('reviewer');
select gateledger.withdraw_approval(:'withdrawn');
select is(used('withdrawn'), 0.0, 'a withdrawal gives it back');

select budget('{"within": 7200}');
select is(array[used('spent'), used('withdrawn'), used('unspent'), used('a')], '{300,0,300,200}', 'a new budget counts the same from the record');
select gateledger.require_approval('unspent', poll('unspent') ->> 'approval_token', 't', '{"order": "unspent", "amount": 300}');

create function tap.used_later("order" text, wait interval) returns numeric
language sql return gateledger_private.tally_total(
  (tap.judged('t', jsonb_build_object('order', "order", 'amount', 0))).charges[1].tally_id, clock_timestamp() + wait);
select is(array[used_later('spent', '61 min'), used_later('unspent', '61 min'), used_later('lapsed', '59 min'), used_later('lapsed', '61 min')],
  '{300,300,300,0}', 'only an approval that lapses unused is given back');
select is(array[used_later('a', '119 min'), used_later('a', '121 min')], '{200,0}', 'calls leave the window');

update gateledger_private.budget_entries set counts_until = counts_until - interval '3 hours'
where request_id = (select min(id) from gateledger_private.approval_requests where task_id = 'a');
select is(used('a'), 101.0, 'one by one');
select gateledger_private.prune_budgets();
select is(array[used('a'), (select count(*) from gateledger_private.budget_entries where counts_until < now())], '{101,0}', 'pruning changes no total');

update gateledger_private.budget_holds set lapses_at = now();
select throws_ok($$select gateledger.validate_approval('lapsed', poll('lapsed') ->> 'approval_token')$$, '40001', null,
  'an approval whose share was just given back cannot be spent');

select gateledger.apply_policy(one_tool('{"default": "allow"}'));
select refund('b', 1);
select budget();
select is(used('b'), 201.0, 'a budget that comes back counts what it missed');

select gateledger.apply_policy('{"tools": {"pay": {"standing_for": 60, "rules": [
  {"type": "budget", "key": "items.*.cost", "within": 60, "value": 100, "action": "reject"},
  {"type": "budget", "key": "items.*.cost", "within": 60, "value": 50, "action": "review"}]}}}');
select is(array[decided('{"items": [{"cost": 60}, {"cost": 41}]}', 'pay'), decided('{"items": [{"cost": 60}]}', 'pay', 'first'),
  decided('{"items": [{"cost": 60}]}', 'pay', 'second')], '{reject,review,review}', 'the members of a list add up');
select is((tap.judged('pay', payload::jsonb)).standing_may_answer, expected, 'a standing approval and ' || payload)
from (values ('{"items": [{"cost": 50}]}', true), ('{"items": [{"cost": 51}]}', false), ('{}', false)) cases (payload, expected);
select review('first', 'approve');
select refuses($$select review('second', 'approve')$$, 'approval_refused', 'a rejecting budget is checked again at approval');
select as_service();
select is(gateledger.request_decision('first', 'pay', 'Refund', '{"items": [{"cost": 60}]}', rejoin => true) ->> 'status', 'approved',
  'but it does not count an approved call against itself');

select is(truth(jsonb_build_object('type', 'budget', 'key', 'i.*.a', 'within', 1, 'value', 100, 'optional', optional), 'reject', payload::jsonb),
  expected, payload || ', optional: ' || optional)
from (values
  ('{"i": [{"a": 500, "A": 1}]}', false, 'true'), ('{"i": [{"a": 500}, {}]}', false, 'true'), ('{"i": [{"a": 500}, {"a": -500}]}', false, 'true'),
  ('{"i": [{"a": 5}, {}]}', false, 'doubt'), ('{"i": [{"a": 5}, {}]}', true, 'false'), ('{"i": [{}, {}]}', true, 'false')
) cases (payload, optional, expected);

\set secret '{"amount": 90, "dest": "https://u:made-up-1@h/r"}'
\set policy '{"redact_secrets": true, "tools": {"send": {"rules": [{"type": "budget", "key": "amount", "per": ["dest"], "within": 60, "value": 100, "action": "reject"}]}}}'
select gateledger.apply_policy(:'policy');
select decided(:'secret', 'send', 'one'), decided(:'secret', 'send', 'two');
select review('one', 'approve');
select refuses($$select review('two', 'approve')$$, 'approval_refused', 'a share whose name held a credential is counted at approval');
select gateledger.apply_policy(replace(:'policy', '60', '61')::jsonb);
select is(decided(:'secret', 'send'), 'reject', 'and from the record');

select budget('{"key": null, "per": null, "per_caller": true, "value": 2}', 'mail.*');
select is(array[decided('{}', 'mail.send'), decided('{}', 'mail.reply'), decided('{}', 'mail.forward')], '{allow,allow,review}',
  'with no key it counts calls, and a pattern''s tools share it');
select set_config('gateledger.credential', gateledger.create_key('other', '{request}'), true) is null;
select is(gateledger.request_decision('t', 'mail.send', 's') ->> 'status', 'allow', 'each caller has its own');

-- What a rejecting budget cannot count does not pass it.
select budget('{"action": "reject", "value": 100}', 'strict');
select is(decided(payload::jsonb, 'strict'), 'reject', 'not to be approved: ' || payload)
from unnest(array['{"order": 1, "amount": "900"}', '{"order": 1, "amount": "$900"}', '{"order": 1, "amount": [900]}', '{"order": 1}',
  '{"order": 1, "amount": 1, "Amount": 900}', '{"amount": 900}', '{"order": 1, "Order": 2, "amount": 1}']) payload;
select matches(ask('why', '{"order": 1, "amount": "lots"}', 'strict') ->> 'reason', 'a number at amount', 'the agent hears what is needed');
select is(array[decided('{"order": 1, "amount": -5}', 'strict'), decided('{"order": 1, "amount": "60.5"}', 'strict', 'text')], '{review,review}',
  'a person decides a negative amount, and digits in quotes');
select review('text', 'approve');
select is(array[decided('{"order": 1, "amount": 40}', 'strict'), decided('{"order": 1, "amount": 39.5}', 'strict')], '{reject,allow}', 'which count');
select budget('{"action": "reject", "optional": true}', 'strict');
select is(decided('{"order": 1}', 'strict'), 'allow', 'an optional amount may be absent');

-- A window that is shorter than a token's life.
select budget('{"within": 60}');
select refund('slow', 300), review('slow', 'approve');
select is(array[used_later('slow', '59 min'), used_later('slow', '61 min')], '{300,0}', 'an unspent approval keeps its hold past the window');
select budget('{"within": 61}');
select is(used_later('slow', '59 min'), 300.0, 'also in a new budget');
select clock_timestamp() as before_spending \gset
select gateledger.require_approval('slow', poll('slow') ->> 'approval_token', 't', '{"order": "slow", "amount": 300}');
select is(array[used_later('slow', :'before_spending'::timestamptz + '61 s' - clock_timestamp()), used_later('slow', '62 s')], '{300,0}',
  'and counts once, for a window from when it is spent');

-- Earlier calls of which too little was stored.
select gateledger.apply_policy('{"tools": {"unkept": {"default": "allow", "keep_payload": false},
  "no_amount": {"default": "allow", "redact": ["amount"]}, "no_order": {"default": "allow", "redact": ["order"]},
  "no_pin": {"default": "allow", "redact": ["pin"]}}}');
select decided('{"order": 1, "amount": 150, "pin": "made-up"}', tool) from unnest('{unkept,no_amount,no_order,no_pin}'::text[]) tool;
select throws_like(format('select budget(tool_name => %L)', tool), '%cannot count 1 of the earlier calls%', 'no budget undercounts: ' || tool)
from unnest('{unkept,no_amount,no_order,unk*}'::text[]) tool;
select budget(tool_name => 'no_pin');
select is(decided('{"order": 1, "amount": 51}', 'no_pin'), 'review', 'a redacted key that it does not read is no matter');
select budget('{"key": null, "per": null, "value": 1}', 'unkept');
select is(decided('{}', 'unkept'), 'review', 'nor is the payload, to a count of calls');

select * from finish();
