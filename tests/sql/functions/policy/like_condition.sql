\ir ../../begin.psql
\ir ../../helpers/policy.psql
select no_plan();

create function tap.like_policy(variadic "values" text[]) returns jsonb
language sql return jsonb_build_object('tools', jsonb_build_object('*', jsonb_build_object('rules', array[
  '{"action": "allow", "type": "touches", "values": ["./**"]}',
  jsonb_build_object('action', 'allow', 'type', 'like', 'values', "values")])));

create function tap.status(tool_name text, payload jsonb, marker text default null) returns text
language sql return (judged(tool_name, '{"host_cwd": "/p", "host_root": "/p"}' || payload, marker)).status;

select gateledger.apply_policy(like_policy('go test', 'make check', 'git reset', 'git commit --amend', 'https://docs.example.com'));

select is(status(tool, jsonb_build_object('command', command)), 'allow', format('%s allows %s', tool, command))
from unnest('{Bash,run_shell_command}'::text[]) tool, unnest(array[
  'go test -run Cart ./... | tail -3', 'make check -j4', 'git reset a.py', 'git commit -m "One"', 'cd web && go test && make check'
]) command;

select is(status('Bash', jsonb_build_object('command', command)), 'pending_review', 'no wider than a grant: ' || command)
from unnest(array[
  'make check deploy', 'git reset --hard', 'git commit --no-verify', 'go test ../other', 'cd /q && go test', 'go vet',
  'sudo go test', 'go test $A', 'echo x | make check', 'go test && git push', 'go test > /q/out'
]) command;
select is(status('Bash', '{"command": "go test", "dangerouslyDisableSandbox": true}'), 'pending_review', 'nor outside the sandbox');
select is(status('Bash', '{"command": "go test", "host_home": "/p"}'), 'pending_review', 'nor with no project');
select is(status('Bash', '{"command": "go test [redacted 1]"}', '[redacted]'), 'pending_review', 'nor with a redacted word');
select is(status('mcp__ci__run', '{"command": "go test", "url": "https://docs.example.com/"}'), 'pending_review', 'nor for another tool');

select is(status('WebFetch', jsonb_build_object('url', url)), expected, url) from (values
  ('https://docs.example.com/guide', 'allow'), ('https://docs.example.com:8443/', 'pending_review'),
  ('https://a.docs.example.com/', 'pending_review'), ('https://docs.example.com@other.test/', 'pending_review')
) cases (url, expected);

select throws_like(format('select gateledger.check_policy(%L)', like_policy(value)), '%has no like%', 'a rule cannot name ' || value)
from unnest(array['git push', 'rm a', 'sh -c ls', 'go test *', 'go test; make', 'https://example.com/docs']) value;
select throws_like(format('select gateledger.check_policy(%L)', one_tool(jsonb_build_object('rules', array[rule::jsonb]))),
  '%like can only allow%', rule)
from unnest(array[
  '{"action": "review", "type": "like", "values": ["make"]}', '{"action": "allow", "not": {"type": "like", "values": ["make"]}}',
  '{"action": "reject", "not": {"type": "like", "values": ["make"]}}'
]) rule;

select is(gateledger.check_policy(one_tool('{"rules": [
  {"action": "allow", "type": "command", "key": "command", "values": ["ls"]}, {"action": "allow", "type": "like", "values": ["make"]},
  {"action": "allow", "all": [{"type": "like", "values": ["go test"]}, {"type": "caller", "values": ["ann-laptop"]}]}]}')) -> 'failures',
  '[]', 'such rules are alternatives on purpose, and no trap');

select * from finish();
