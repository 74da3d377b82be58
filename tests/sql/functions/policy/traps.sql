\ir ../../begin.psql
\ir ../../helpers/policy.psql
select no_plan();

-- Each trap lets its calls through, and is refused or warned of. Its safe form stops them, and lets a good call through.
create temporary table traps (warning text, trap jsonb, safe jsonb, good jsonb, bad jsonb);
insert into traps values
  ('are alternatives',
    '{"rules": [{"type": "between", "key": "amount", "min": 0, "max": 100, "action": "allow"},
      {"type": "one_of", "key": "currency", "values": ["USD"], "action": "allow"}]}',
    '{"rules": [{"action": "allow", "all": [{"type": "between", "key": "amount", "min": 0, "max": 100},
      {"type": "one_of", "key": "currency", "values": ["USD"]}]}]}',
    '{"amount": 5, "currency": "USD"}', '[{"amount": 1000000, "currency": "USD"}]'),
  ('no floor',
    '{"default": "allow", "rules": [{"type": "upper_limit", "key": "amount", "value": 100, "action": "review"}]}',
    '{"rules": [{"type": "between", "key": "amount", "min": 0, "max": 100, "action": "allow"}]}',
    '{"amount": 5}', '[{"amount": -9000}]'),
  ('allows every amount above',
    '{"rules": [{"type": "upper_limit", "key": "amount", "value": 100, "action": "allow"}]}',
    '{"rules": [{"type": "between", "key": "amount", "min": 0, "max": 100, "action": "allow"}]}',
    '{"amount": 5}', '[{"amount": 9000}]'),
  ('Use type = "command"',
    '{"rules": [{"type": "regex", "key": "command", "value": "^git log( .*)?$", "action": "allow"}]}',
    '{"rules": [{"type": "command", "key": "command", "values": ["git log *"], "action": "allow"}]}',
    '{"command": "git log -1"}', '[{"command": "git log -1 && touch x"}, {"command": "git log > notes.txt"}, {"command": "git log -1\ntouch x"}]'),
  ('on different keys',
    '{"rules": [{"type": "one_of", "key": "argv.0", "values": ["git"], "action": "allow"},
      {"type": "one_of", "key": "argv.1", "values": ["status"], "action": "allow"}]}',
    '{"rules": [{"type": "command", "key": "argv", "values": ["git status"], "action": "allow"}]}',
    '{"argv": ["git", "status"]}', '[{"argv": ["rm", "status"]}, {"argv": ["git", "push"]}]'),
  ('a list of commands to stop',
    '{"default": "allow", "rules": [{"type": "contains", "key": "command", "value": "git push", "action": "reject"}]}',
    '{"rules": [{"type": "command", "key": "command", "values": ["git *"], "action": "allow"},
      {"type": "command", "key": "command", "values": ["git push"], "action": "reject"}]}',
    '{"command": "git status"}', '[{"command": "git -C . push"}, {"command": "git  push"}]'),
  ('Use type = "path"',
    '{"rules": [{"type": "regex", "key": "target", "value": "^/srv/app/", "action": "allow"}]}',
    '{"rules": [{"type": "path", "key": "target", "values": ["/srv/app/**"], "action": "allow"}]}',
    '{"target": "/srv/app/a.txt"}', '[{"target": "/srv/app/../other/a.txt"}]'),
  ('Use type = "domain"',
    '{"rules": [{"type": "regex", "key": "target", "value": "^https://docs\\.example\\.com", "action": "allow"}]}',
    '{"rules": [{"type": "domain", "key": "target", "values": ["docs.example.com"], "action": "allow"}]}',
    '{"target": "https://docs.example.com/a"}', '[{"target": "https://docs.example.com@other.test/"}]'),
  ('For every member write to.*',
    '{"rules": [{"type": "domain", "key": "to.0", "values": ["example.com"], "action": "allow"}]}',
    '{"rules": [{"type": "domain", "key": "to.*", "values": ["example.com"], "action": "allow"}]}',
    '{"to": ["a@example.com", "b@example.com"]}', '[{"to": ["a@example.com", "b@other.test"]}]'),
  ('never matches a list',
    '{"default": "allow", "rules": [{"type": "contains", "key": "bcc[0]", "value": "@", "optional": true, "action": "reject"}]}',
    '{"default": "allow", "rules": [{"type": "contains", "key": "bcc.*", "value": "@", "optional": true, "action": "reject"}]}',
    '{"bcc": []}', '[{"bcc": ["b@other.test"]}]');

select ok(verdict(one_tool(trap), payload) = 'allow' and verdict(one_tool(safe), payload) <> 'allow', 'only the trap allows ' || payload::text)
from traps, jsonb_array_elements(bad) payload;
select is(verdict(one_tool(safe), good), 'allow', 'the safe form allows ' || good::text) from traps;
select is(gateledger.check_policy(one_tool(safe)) - array['tests', 'shortages', 'explanation'], '{"failures": [], "warnings": []}',
  'nothing is said in place of: ' || warning) from traps;

create temporary view warned as select * from traps where warning ~ 'no floor|a list of commands|write to';
select matches(gateledger.check_policy(one_tool(trap)) -> 'warnings' ->> 0, warning, 'a warning says: ' || warning) from warned;
select lives_ok(format('select gateledger.apply_policy(%L)', one_tool(trap)), 'it may be meant: ' || warning) from warned;

create temporary view refused as table traps except table warned;
select matches(gateledger.check_policy(one_tool(trap)) -> 'failures' ->> 0, warning, 'a failure says: ' || warning) from refused;
select refuses(format('select gateledger.apply_policy(%L)', one_tool(trap)), 'invalid_policy', 'refused: ' || warning) from refused;

\set small '{"type": "between", "key": "amount", "min": 0, "max": 100}'
\set above '{"type": "upper_limit", "key": "amount", "value": 100}'
\set dollars '{"type": "one_of", "key": "currency", "values": ["USD"]}'
\set site '{"type": "domain", "key": "url", "values": ["example.com"]}'
\set page '{"type": "regex", "key": "url", "value": "/issues/"}'
select is(gateledger.check_policy(one_tool(jsonb_build_object('rules', array['{"action": "allow"}' || condition]))) -> 'failures' <> '[]',
  is_refused, what)
from (values
  (jsonb_build_object('any', array[:'small', :'dollars']::jsonb[]), false, 'alternatives that are written with any'),
  (jsonb_build_object('all', array[:'site', :'page']::jsonb[]), false, 'a regex that only narrows a domain'),
  (jsonb_build_object('any', array[:'site', :'page']::jsonb[]), true, 'a regex that widens it'),
  (jsonb_build_object('all', array[:'dollars', :'page']::jsonb[]), true, 'a regex beside another key'),
  (jsonb_build_object('all', array[:'dollars', :'above']::jsonb[]), true, 'an upper_limit beside another key'),
  (jsonb_build_object('not', :'above'::jsonb), false, 'not above a limit'),
  ('{"not": {"type": "lower_limit", "key": "score", "value": 9}}', false, 'at least a number'),
  ('{"type": "contains", "key": "edits.*.filePath", "value": "src"}', true, 'a path in camel case'),
  ('{"type": "contains", "key": "email_subject", "value": "@here"}', false, 'prose about an e-mail'),
  ('{"type": "regex", "key": "linkedin_profile", "value": "^a"}', false, 'a key that only holds the letters')
) cases (condition, is_refused, what);
select refuses(format('select gateledger.apply_policy(%L)', one_tool(jsonb_build_object('default', 'allow', 'rules',
  array[jsonb_build_object('action', 'review', 'not', :'page'::jsonb)]))), 'invalid_policy', 'a regex that allows through not');
select refuses(format('select gateledger.apply_policy(%L)', one_tool(jsonb_build_object('rules',
  array['{"action": "allow"}'::jsonb || :'above', '{"action": "reject"}'::jsonb || :'above' || '{"value": 5000}']))),
  'invalid_policy', 'an upper_limit that allows, under one that rejects');

\set staffed '{"tools": {"t": {"rules": [{"type": "hours", "action": "review", "reviewers": "Finance", "approvals": 2}]}}}'
select matches(gateledger.check_policy(:'staffed') ->> 'shortages', 'finance.*nobody can answer', 'an empty group is named');
select sign_in('ann'), sign_in('bob'), gateledger.add_group_member('finance', 'ann');
select matches(gateledger.check_policy(:'staffed') ->> 'shortages', 'only 1 can answer', 'and one that is too small');
select gateledger.add_group_member('finance', 'bob');
select is(gateledger.check_policy(:'staffed') -> 'shortages', '[]', 'but not one that is large enough');

select * from finish();
