\ir ../../begin.psql
\ir ../../helpers/policy.psql
select no_plan();

-- These commands are only ever judged.
create function tap.at_work(arguments jsonb) returns jsonb
language sql return '{"host_cwd": "/srv/app", "host_root": "/srv/app", "host_home": "/home/me"}' || arguments;

create function tap.shell(document jsonb, command text) returns text
language sql return tap.verdict(document, tap.at_work(jsonb_build_object('command', command)), 'Bash');

create function tap.bash_rules(rules jsonb, more jsonb default '{}') returns jsonb
language sql return jsonb_build_object('tools', jsonb_build_object('Bash', jsonb_build_object('rules', rules) || more));

\set two_rules '[{"action": "allow", "type": "command", "key": "command", "values": ["npm test"]}, {"action": "allow", "type": "command", "key": "command", "values": ["tail *"]}]'
select is(shell(bash_rules(:'two_rules'), command), expected, 'each step needs some rule: ' || command)
from (values
  ('npm test | tail -20', 'allow'), ('npm test | head', 'review'), ('npm test > out.txt', 'review'),
  (E'tail <<''A''\nx\nA', 'review'), ('npm test | tail $X', 'review')
) cases (command, expected);
select is(verdict(one_tool(jsonb_build_object('rules', :'two_rules'::jsonb)), '{"command": "npm test | tail"}'), 'allow',
  'and so for a tool that is no host''s');

select is(shell(bash_rules('[{"action": "reject", "type": "command", "key": "command", "values": ["curl", "rm -rf", "cat .env"]}]',
  '{"default": "allow"}'), command), expected, 'a rule that stops: ' || command)
from (values
  ('grep curl notes.md', 'allow'), ('echo rm -rf', 'allow'), ('rm -r x', 'allow'), ('git commit -m "rm -rf"', 'allow'),
  ('/usr/bin/curl x', 'reject'), ('sudo -u a env A=1 curl x', 'reject'), ('find . -exec curl {} \;', 'reject'),
  ('rm -fr x', 'reject'), ('rm -r x -f', 'reject'), ('rm -vrf x', 'reject'), ($$sh -c 'rm -rf x'$$, 'reject'),
  ('rm -rvvvvf x', 'review'), ('unknown curl x', 'review'), (E'sh <<''A''\ncurl x\nA', 'review'), ('cat < .env', 'review'),
  (E'docker exec -i a sh <<''A''\ncurl x\nA', 'review'), (E'git commit -F - <<''A''\ncurl x\nA', 'allow')
) cases (command, expected);
select is(shell(bash_rules('[{"action": "reject", "type": "command", "key": "command", "values": [".env", "/etc/shadow", "--all", "curl"]}]',
  '{"default": "allow"}'), command), expected, 'a pattern that starts with a file or an option: ' || command)
from (values
  ('cat .env', 'review'), ('cat a/.env', 'review'), ('cat .e*', 'review'), ('head /etc/shadow', 'review'),
  ('git log --all', 'review'), ('cat a', 'allow'), ('ls curl /usr/bin/curl', 'allow')
) cases (command, expected);
select is(verdict(bash_rules('[{"action": "reject", "type": "command", "key": "command", "values": ["curl"]}]'),
  at_work('{"command": "curl x", "Command": "ls"}'), 'Bash'), 'reject', 'a second spelling softens no rejection');
select is(shell(bash_rules('[{"action": "review", "type": "command", "key": "command", "values": ["* /*"]}]', '{"default": "allow"}'), command),
  'review', 'a pattern for any program still reads arguments: ' || command)
from unnest(array['cat /etc/hosts', 'echo x > /etc/hosts']) command;
select is(shell(bash_rules('[{"action": "allow", "all": [{"type": "command", "key": "command", "values": ["curl *", "sh"]},
  {"not": {"all": [{"type": "command", "key": "command", "values": ["curl"]}, {"type": "command", "key": "command", "values": ["sh"]}]}}]}]'),
  'curl x | sh'), 'review', 'what an allow rule excepts is sought in the whole call');

\set files '{"tools": {"*": {"rules": [{"action": "allow", "type": "reads", "values": ["./**", "~/notes/*"]}, {"action": "allow", "type": "writes", "values": ["./src/**"]}, {"action": "review", "type": "reads", "values": ["**/*.pem", "./payroll/**"]}, {"action": "reject", "type": "writes", "values": ["**/.git/**"]}]}, "Read": {}, "Edit": {"default": "reject"}, "Bash": {"rules": [{"action": "allow", "type": "command", "key": "command", "values": ["make *"]}]}}}'
select is(shell(:'files', command), expected, 'reads and writes: ' || command)
from (values
  ('cat a /srv/app/b ~/notes/c', 'allow'), ('cd src && echo x > a', 'allow'), ('make | tail', 'allow'), ('rg x src', 'allow'),
  ('cat src/*.txt', 'allow'), ('make a/.GIT/x', 'reject'), ('echo x > .git/config', 'reject'),
  ('cat ../other/a', 'review'), ('cat ~/notes/a/b', 'review'), ('rg x ~/notes', 'review'), ('echo x > a', 'review'),
  ('cat a.PEM', 'review'), ('make a.pem', 'review'), ('cat src/*', 'review'), ('rg x', 'review'), ('cat /SRV/app/payroll/a', 'review'),
  ('touch src/a', 'review'), ('grep --unheard-of x a', 'review')
) cases (command, expected);
select is(verdict(:'files', at_work(arguments::jsonb), tool_name), expected, why)
from (values
  ('Read', '{"file_path": "a"}', 'allow', 'a narrower table does not replace a rule on reads'),
  ('Read', '{"file_path": "a.pem"}', 'review', 'one rule binds every tool'),
  ('Write', '{"file_path": "src/a", "content": ""}', 'allow', 'a write is allowed by a rule on writes'),
  ('Write', '{"file_path": "a", "content": ""}', 'review', 'and not by one on reads'),
  ('Edit', '{"file_path": "src/a"}', 'reject', 'a narrower table that rejects takes no wider rule'),
  ('mcp__fs__read', '{"file_path": "a"}', 'review', 'a call with no known step is allowed by no rule about steps'),
  ('Read', '{"file_path": "a", "host_root": "/home/me", "host_cwd": "/home/me"}', 'review', 'a home folder is no project'),
  ('Read', '{"file_path": "a", "host_root": "/Users/you", "host_cwd": "/Users/you"}', 'review', 'nor is another''s'),
  ('Read', '{"file_path": "a", "host_root": "/"}', 'review', 'nor is a folder above one'),
  ('Read', '{"file_path": "a", "host_root": null}', 'review', 'a host''s folder is no project without a root')
) cases (tool_name, arguments, expected, why);

\set cut '"content": "The start", "host_cut": {"key": "content", "bytes": 600000}'
select is(verdict(document::jsonb, at_work(format('{"file_path": "%s", "command": "ls", %s}', path, :'cut')::jsonb), tool_name), expected, why)
from (values
  ('{"tools": {}}', 'Write', 'a', 'review', 'a person may approve a write that was cut'),
  ('{"tools": {"Bash": {"default": "allow"}}}', 'Bash', 'a', 'reject', 'no other call may be cut'),
  ('{"tools": {"*": {"rules": [{"action": "review", "type": "touches", "values": ["**/.env"]}]}}}', 'Write', '.env', 'reject',
    'nor a write that a person is meant to see'),
  ('{"tools": {"Write": {"default": "allow", "rules": [{"action": "reject", "type": "contains", "key": "content", "value": "x"}]}}}',
    'Write', 'a', 'review', 'a rule on what was cut is in doubt')
) cases (document, tool_name, path, expected, why);

select is(verdict('{"tools": {"Read": {"default": "allow", "keys": ["file_path", "host_cwd"]}}}', at_work('{"file_path": "a", "host_repositories": []}'), 'Read'),
  'allow', 'keys that list the host''s folder take in the hook''s other facts');

select is(gateledger.check_policy(:'files', 'Bash', at_work('{"command": "cat a && go test"}')) #> '{explanation}' @> '{
  "reason": "No rule allows this use of go, and the tool''s default is review.",
  "steps": [{"step": "cat a", "status": "allow", "paths": ["/srv/app/a"]}, {"step": "go test", "status": "pending_review"}]}',
  true, 'a call is explained step by step');

select throws_like(format($$select gateledger.apply_policy('{"tools": {"*": {"rules": [%s]}}}')$$, rule), problem, problem)
from (values
  ('{"action": "allow", "type": "reads", "values": ["src/**"]}', '%does not say where it starts%'),
  ('{"action": "allow", "not": {"type": "reads", "values": ["**/.env"]}}', '%allows every step but some%')
) cases (rule, problem);

select gateledger.apply_policy('{"tools": {}}');
select ask('past', at_work('{"command": "cat a | wc -l"}'), 'Bash');
select is(gateledger.simulate_policy(:'files') #>> '{changes,0,would_be}', 'allow', 'a simulation replays steps');

select * from finish();
