\ir ../../begin.psql
\ir ../../helpers/policy.psql
select no_plan();

select gateledger.apply_policy('{"token_expires_in": 10, "redact": ["password"], "tools": {
  "*": {"default": "allow", "standing_for": 60, "rules": [
    {"type": "upper_limit", "key": "n", "value": 100, "optional": true, "action": "review", "reviewers": "Finance", "message": "Too many."}]},
  "mcp__db__*": {"default": "reject", "redact": ["dsn"], "token_expires_in": 30},
  "mcp__db__read": {"keys": ["n"], "token_expires_in": 40, "rules": [{"type": "between", "key": "n", "min": 0, "max": 500, "action": "allow"}]},
  "github.*": {"thread_expires_in": 50, "rules": [{"type": "one_of", "key": "repo", "values": ["shop"], "action": "allow"}]},
  "github.list": {"default": "allow", "standing_for": 0},
  "*delete*": {"thread_expires_in": 70, "approvals": 2}
}}');

create function tap.ruling(tool_name text, payload jsonb default '{}') returns gateledger_private.ruling
language sql return tap.judged(tool_name, payload);

select is(array[decided(payload::jsonb, tool), verdict((select document from gateledger.policies), payload::jsonb, tool)],
  array[expected, expected], tool || ' ' || payload)
from (values
  ('other', '{}', 'allow'),
  ('mcp__db__drop', '{}', 'reject'),
  ('mcp__db__drop', '{"n": 101}', 'reject'),
  ('mcp_xdb__drop', '{}', 'allow'),
  ('mcp__db__read', '{"n": 1}', 'allow'),
  ('mcp__db__read', '{"n": 101}', 'review'),
  ('mcp__db__read', '{"n": -1}', 'review'),
  ('mcp__db__read', '{"n": 1, "sql": "x"}', 'review'),
  ('github.push', '{"repo": "shop"}', 'allow'),
  ('github.push', '{"repo": "other"}', 'review'),
  ('github.list', '{}', 'allow'),
  ('github.delete', '{"repo": "shop"}', 'review'),
  ('mcp__db__delete', '{}', 'reject')
) cases (tool, payload, expected);

select is((r.token_expires_in, r.thread_expires_in, r.standing_for, array(select unnest(r.redact) order by 1), r.policy_version)::text, expected,
  'the settings of ' || tool)
from (values
  ('other', '(10,,60,{password},1)'),
  ('mcp__db__drop', '(30,,60,"{dsn,password}",1)'),
  ('mcp__db__read', '(40,,60,"{dsn,password}",1)'),
  ('github.list', '(10,50,0,{password},1)'),
  ('github.delete', '(10,50,60,{password},1)')
) cases (tool, expected), ruling(tool) r;

select is((ruling('delete', '{"n": "?"}')).requirements, '[{"reviewers": "finance", "approvals": 1}, {"reviewers": null, "approvals": 2}]',
  'a rule in doubt must be satisfied too, beside its tool');
select is((ruling('delete')).standing_may_answer, false, 'one person''s standing approval cannot do for two');
select is((ruling('other', '{"n": 101}')).standing_may_answer, true, 'it can for one');
select is(ask('t', '{"n": 101}', 'other') ->> 'reason', 'Too many.', 'the agent is told the message');
select is((ruling('other', '{"n": 101}')).reason, 'Rule 1 of "*" (upper_limit) says review: n is above 100.', 'the record has the rule');
select is((ruling('mcp__db__read', '{"n": 1, "sql": "x"}')).reason, 'The payload has a key that the policy does not list: "sql".', 'a stray key is named');

select gateledger.apply_policy(one_tool('{"default": "reject", "rules": [{"type": "contains", "key": "k", "value": "x", "action": "review"}]}'));
select is((tap.judged('t', '{"k": "[redacted:1]"}', marker => '[redacted:1]')).status, 'pending_review',
  'a redacted value is in doubt, and can still be approved');

select gateledger.apply_policy('{"tools": {"plain": {}, "tool": {"approvals": 2},
  "rule": {"rules": [{"type": "hours", "action": "review", "reviewers": "dba"}]}}}');
select is((r.status, r.requirements, r.standing_may_answer), ('pending_review'::text, needed::jsonb, may_stand), 'a table alone: ' || tool)
from (values
  ('plain', null, true), ('tool', '[{"reviewers": null, "approvals": 2}]', false), ('rule', '[{"reviewers": "dba", "approvals": 1}]', true)
) cases (tool, needed, may_stand), ruling(tool) r;

select * from finish();
