\ir ../../begin.psql
\ir ../../helpers/policy.psql
select no_plan();

select gateledger.apply_policy('{"tools": {"t": {"default": "allow", "rules": [{"type": "upper_limit", "key": "n", "value": 100, "action": "review"}]},
  "unkept": {"default": "allow", "keep_payload": false}}}');
select decided('{"n": 150}', 't', 'approved'), review('approved', 'approve');
select decided('{"n": 150}', 't', 'refused'), review('refused', 'reject', 'No.');
select decided('{"n": 10}', 't', 'task ' || n) from generate_series(1, 10) n;
select decided('{"n": 10}', 'unkept');

create function tap.simulated(rule jsonb) returns jsonb
language sql return gateledger.simulate_policy(one_tool(jsonb_build_object('default', 'allow', 'rules', array[
  '{"type": "upper_limit", "key": "n", "value": 100, "action": "review"}', '{"action": "review"}' || rule])));
set local role gateledger_admin;

select simulated('{"type": "budget", "key": "n", "within": 60, "value": 200}') as report \gset
select is(:'report'::jsonb - 'changes', '{"requests": 13, "changed": 5, "not_replayed": 1, "erased": 0, "would_allow_rejected": [], "would_allow_rejected_count": 0}',
  'budgets fill in order, with what a person approved and without what they rejected');
select is(jsonb_path_query_array(:'report', '$.changes[*].latest[*].task_id'), '["task 10", "task 9", "task 8"]', 'the latest three are shown');
select is(simulated('{"type": "budget", "key": "n", "within": 60, "value": 200}'), :'report', 'a second run starts afresh');
select is(simulated(jsonb_build_object('type', 'caller', 'values', array[name])) ->> 'changed', expected, 'the caller ' || name)
from (values (session_user::text, '10'), ('other', '0')) cases (name, expected);

reset role;
select is_empty('select from gateledger_private.budget_entries', 'nothing is left in the budgets');

insert into gateledger_private.approval_requests (principal, requested_by, task_id, is_revision, tool_name, subject, payload, status, reason, created_at)
select 'login:a', 'a', 'at ' || moment, false, 'old', 's', '{}', 'allow', '', moment::timestamptz
from unnest(array['2026-03-02 08:00Z', '2026-03-02 08:30Z', '2026-03-02 09:01Z', '2026-03-02 23:00Z']) moment;
select is(jsonb_path_query_array(gateledger.simulate_policy(jsonb_build_object('tools', jsonb_build_object('old',
    jsonb_build_object('default', 'allow', 'rules', array[rule::jsonb])))), '$.changes[*] ? (@.tool_name == "old").latest[*].task_id'),
  jsonb_build_array(expected), 'each call at its own time: ' || rule)
from (values
  ('{"type": "hours", "from": "22:00", "action": "reject"}', 'at 2026-03-02 23:00Z'),
  ('{"type": "budget", "within": 3600, "value": 1, "action": "reject"}', 'at 2026-03-02 08:30Z')
) cases (rule, expected);

select * from finish();
