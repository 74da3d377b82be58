\ir ../../begin.psql
\ir ../../helpers/policy.psql
select no_plan();

-- Each trap lets its calls through and draws a warning. Its safe form stops them, lets a good call through, and draws none.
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
  ('argv.0 reads one member',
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
  ('For every member write bcc.*',
    '{"default": "allow", "rules": [{"type": "contains", "key": "bcc[0]", "value": "@", "optional": true, "action": "reject"}]}',
    '{"default": "allow", "rules": [{"type": "contains", "key": "bcc.*", "value": "@", "optional": true, "action": "reject"}]}',
    '{"bcc": []}', '[{"bcc": ["b@other.test"]}]');

select ok(verdict(one_tool(trap), payload) = 'allow' and verdict(one_tool(safe), payload) <> 'allow', 'only the trap allows ' || payload::text)
from traps, jsonb_array_elements(bad) payload;
select is(verdict(one_tool(safe), good), 'allow', 'the safe form allows ' || good::text) from traps;
select ok(exists (
  select from jsonb_array_elements_text(gateledger.check_policy(one_tool(trap)) -> 'warnings') given where strpos(given, warning) > 0
), 'a warning says: ' || warning) from traps;
select is(gateledger.check_policy(one_tool(safe)) -> 'warnings', '[]', 'no warning in place of: ' || warning) from traps;

select * from finish();
