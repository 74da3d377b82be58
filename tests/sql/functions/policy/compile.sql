\ir ../../begin.psql
\ir ../../helpers/policy.psql
select no_plan();
set local role gateledger_admin;

select throws_like(format('select gateledger.apply_policy(%L)', one_tool(jsonb_build_object('rules', array['{"action": "allow"}' || rule::jsonb]))),
  'At tools.t, rule 1' || says, left(rule, 100))
from (values
  ('{"all": []}', ': all is [].'),
  ('{"all": [{"type": "hours"}, {"not": {"type": "max"}}]}', ', all 2, not: the type "max" is unknown.'),
  ('{"any": [{"type": "hours", "action": "reject"}]}', ', any 1: the field "action" is unknown.'),
  ('{"all": [{"type": "hours"}], "type": "hours"}', ': it has both all and type.'),
  ('{"not": {"type": "hours"}, "optional": true}', ': the field "optional" is unknown.'),
  ('{"all": ["not"]}', ', all 1: this is not a table.'),
  (repeat('{"not": ', 16) || '{"type": "hours"}' || repeat('}', 16), '%nested more than 16 deep.'),
  ('{"type": "hours", "approvals": 2}', ': a rule that says allow has no reviewers.'),
  ('{"type": "hours", "action": "review", "approvals": 101}', ': approvals is 101.'),
  ('{"type": "hours", "action": "review", "reviewers": " "}', ': reviewers is blank.'),
  ('{"type": "hours", "from": "9am"}', ': "9am" is not a time.'),
  ('{"type": "hours", "from": "9:00", "to": "09:00"}', ': from and to are the same.'),
  ('{"type": "hours", "days": ["monday"]}', ': days is%'),
  ('{"type": "hours", "zone": "UTC+2"}', ': the zone "UTC+2" is unknown.'),
  ('{"type": "caller", "values": [1]}', ': values is [1].'),
  ('{"type": "path", "key": "k", "values": ["src/**"]}', ': the path "src/**" is relative.'),
  ('{"type": "path", "key": "k", "values": ["~/.ssh/**"]}', ': the path % has ~%'),
  ('{"type": "path", "key": "k", "values": ["**/*.{pem,key}"]}', ': % a glob other than%'),
  ('{"type": "path", "key": "k", "values": ["**/id_?sa"]}', ': % a glob other than%'),
  ('{"type": "path", "key": "k", "values": ["/dev/sd[a-z]"]}', ': % a glob other than%'),
  ('{"type": "path", "key": "k", "relative_to": "cwd", "values": ["$HOME/**"]}', ': % has a variable%'),
  ('{"type": "path", "key": "k", "values": ["/etc/"]}', ': % ends in a slash.'),
  ('{"type": "domain", "key": "k", "values": ["https://example.com"]}', ': % is not a domain.'),
  ('{"type": "domain", "key": "k", "values": ["*example.com"]}', ': % is not a domain.'),
  ('{"type": "command", "key": "k", "values": ["ls && pwd"]}', ': % is not the words of one command.'),
  ('{"type": "command", "key": "k", "values": ["ls >/dev/null"]}', ': % is not the words of one command.'),
  ('{"type": "command", "key": "k", "values": ["git log*"]}', ': % has a glob or a brace.'),
  ('{"type": "command", "key": "k", "values": ["cat *.env"], "action": "review"}', ': % has a glob or a brace.'),
  ('{"type": "command", "key": "k", "values": ["git\u00a0push"]}', ': a value has a no-break%'),
  ('{"type": "path", "key": "k", "values": ["/etc/** "]}', ': a value has a no-break%'),
  ('{"type": "budget", "value": 1}', ': the field within is missing.'),
  ('{"type": "budget", "value": -1, "within": 1}', ': the value is negative.'),
  ('{"type": "budget", "value": 1, "within": 1, "per": ["to.*"]}', ': a key in per has a *.')
) cases (rule, says);

\set budget '"rules": [{"type": "budget", "key": "items.*.cost", "per": ["order"], "within": 1, "value": 1, "action": "review"}]'
select throws_like(format('select gateledger.apply_policy(%L)', format(document, :'budget')), '%a budget reads % would not store.', document)
from (values
  ('{"redact": ["Order"], "tools": {"t": {%s}}}'),
  ('{"tools": {"t": {"redact": ["items"], %s}}}'),
  ('{"tools": {"t": {"redact": ["items.0.cost"], %s}}}'),
  ('{"tools": {"t": {"keep_payload": false, %s}}}'),
  ('{"tools": {"*": {"keep_payload": false}, "t": {%s}}}'),
  ('{"tools": {"a*": {"keep_payload": false}, "*z": {%s}}}')
) cases (document);
select lives_ok(format('select gateledger.check_policy(%L)', format(document, :'budget')), document)
from (values
  ('{"tools": {"t": {"redact": ["items.*.card"], %s}}}'),
  ('{"tools": {"*": {"keep_payload": false}, "t": {"keep_payload": true, %s}}}'),
  ('{"tools": {"a*": {"keep_payload": false}, "b*": {%s}}}')
) cases (document);

\set policy '{"tools": {"t": {"rules": [{"action": "allow", "all": [{"type": "caller", "values": ["a"]}, {"type": "hours", "days": ["mon"]}]}]}}}'
select throws_like(format('select gateledger.apply_policy(%L)', :'policy' || jsonb_build_object('tests', array[test::jsonb])), says, test)
from (values
  ('{"tool": "t", "expect": "allow", "caller": "b", "at": "2026-03-02T09:30:00Z"}', 'At test 1: "t" with {} gets review, not allow.%'),
  ('{"tool": "t"}', 'At test 1: the field expect is missing.'),
  ('{"tool": "t", "expect": "allow", "at": "2026-03-02 09:30"}', 'At test 1: at is%'),
  ('{"tool": "t", "expect": "allow", "at": "2026-02-30T09:30:00Z"}', 'At test 1: at is%')
) cases (test, says);
select is_empty('select from gateledger.policies', 'nothing was stored');
select is(gateledger.apply_policy(:'policy'::jsonb || '{"tests": [{"tool": "t", "expect": "allow", "caller": "a", "at": "2026-03-01T23:30:00-02:00"}]}'), 1,
  'a policy whose tests pass is applied');

select * from finish();
