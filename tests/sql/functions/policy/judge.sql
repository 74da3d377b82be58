\ir ../../begin.psql
select plan(42);

set local role gateledger_requester;
select is(ask('t', '{}') - '{thread_id,expires_at}'::text[], '{"status": "pending_review", "next_action": "wait", "task_id": "t",
  "revision_id": "original", "tool_name": "issue_refund", "policy_version": null, "message": null, "replayed": false,
  "reason": "The policy does not list this tool, so a person decides."}', 'with no policy, a person decides');

set local role gateledger_admin;
select is(gateledger.apply_policy(jsonb_set(example_policy(), '{tools}', example_policy() -> 'tools' || '{
  "bare": {},
  "closed": {"default": "reject", "rules": [{"type": "between", "key": "n", "min": 1, "max": 2.5, "action": "allow"}]},
  "shell": {"default": "allow", "rules": [
    {"type": "regex", "key": "argv.0", "value": "^rm\\y", "action": "reject"},
    {"type": "one_of", "key": "env", "values": ["prod", 1], "action": "review", "optional": true},
    {"type": "lower_limit", "key": "n", "value": 0, "action": "reject", "optional": true}]}
}')), 1, 'the first version');

set local role gateledger_requester;
select is(ask('t', payload::jsonb, tool) ->> 'status', status, concat_ws(' ', tool, payload))
from (values
  ('issue_refund', '{"amount": 100}', 'allow'),
  ('issue_refund', '{"amount": 100.01}', 'pending_review'),
  ('issue_refund', '{"amount": 5000}', 'pending_review'),
  ('issue_refund', '{"amount": 5000.0000000000000001}', 'reject'),
  ('issue_refund', '{"amount": 5, "customer": {"note": "FRAUD?"}}', 'pending_review'),
  ('issue_refund', '{"amount": 5, "customer": {}}', 'allow'),
  ('issue_refund', '{"amount": 5, "customer": {"note": ["fraud"]}}', 'pending_review'),
  ('issue_refund', '{"amount": 5, "customer": [{"note": "fraud"}]}', 'pending_review'),
  ('issue_refund', '{"amount": 9000, "customer": 1}', 'reject'),
  ('Issue_Refund', '{"amount": 5}', 'pending_review'),
  ('bare', '{}', 'pending_review'),
  ('closed', '{"n": 1}', 'allow'),
  ('closed', '{"n": 2.50}', 'allow'),
  ('closed', '{"n": 2.51}', 'reject'),
  ('closed', '{}', 'reject'),
  ('shell', '{"argv": ["rm", "x"]}', 'reject'),
  ('shell', '{"argv": ["rmdir"], "env": "dev", "n": 0}', 'allow'),
  ('shell', '{"argv": []}', 'pending_review'),
  ('shell', '{"argv": ["ls"], "env": 1.0}', 'pending_review'),
  ('shell', '{"argv": ["ls"], "env": ["prod"]}', 'pending_review'),
  ('shell', '{"argv": ["ls"], "n": -0.1}', 'reject')
) cases (tool, payload, status);

select matches(concat_ws(' ', answer ->> 'status', answer ->> 'reason'), '^pending_review The rules on amount could not', payload)
from unnest(array['{}', '{"amount": null}', '{"amount": "9000"}', '{"Amount": 9000}']) payload, ask('t', payload::jsonb) answer;

select is(ask('t', '{"amount": 9000}') ->> 'reason', 'Rule 2 (upper_limit) says reject: amount is above 5000.', 'the strictest rule is named');
select is(gateledger.request_decision('t', 'issue_refund', 's', '{"amount": 500}', risk_level => 'low') ->> 'status', 'pending_review',
  'a claim of low risk loosens nothing');

select refuses(format('select gateledger.request_decision(%s)', arguments), code, arguments)
from (values
  ($$'', 'x', 's'$$, 'invalid_argument'),
  ($$'t', ' ', 's'$$, 'invalid_argument'),
  ($$'t', 'x', null$$, 'invalid_argument'),
  ($$'t', 'x', repeat('s', 2001)$$, 'invalid_argument'),
  ($$'t', repeat('İ', 200), 's'$$, 'invalid_argument'),
  ($$'t', 'x', 's', '[]'$$, 'invalid_argument'),
  ($$'t', 'x', 's', '{"n": 1e100000}'$$, 'invalid_json'),
  ($$'t', 'x', 's', risk_level => 'none'$$, 'invalid_argument'),
  ($$'t', 'x', 's', expires_in => 0$$, 'invalid_argument')
) cases (arguments, code);

select ask('big', '{"amount": 300}');
select review('big', 'reject', 'No.');
set local role gateledger_admin;
select is(gateledger.simulate_policy(document) -> 'changed', '1', 'the same policy changes only what came before it')
from (select document || jsonb_build_object('tools', jsonb_set(document -> 'tools', '{bare}', '{"default": "allow"}')) from gateledger.policies) p (document);
select is(report #>> '{would_allow_rejected,0,message}', 'No.', 'a looser draft names what a person rejected')
from gateledger.simulate_policy('{"tools": {"issue_refund": {"default": "allow"}}}') report;
select is((select count(*) from gateledger.policies), 1::bigint, 'simulating stores nothing');
select is(gateledger.apply_policy('{"tools": {}}'), 2, 'the next version');

select * from finish();
