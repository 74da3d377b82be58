\ir ../../begin.psql
\ir ../../helpers/policy.psql
select no_plan();

create function tap.set_policy(more jsonb default '{}', tests jsonb default '[]', scope text default 'project') returns integer
language sql return gateledger.apply_policy(jsonb_build_object('tests', tests, 'tools', more || jsonb_build_object('*', '{
  "standing_for": 3600, "rules": [
    {"action": "allow", "type": "touches", "values": ["./**"]}, {"action": "review", "type": "touches", "values": ["**/.env"]}
  ]}' || jsonb_build_object('standing_scope', scope))));

-- A call is made that many times, each in a task of its own, and the people answer in turn.
create function tap.history(command text, times integer, people text[] default '{ann,bob}', action text default 'approve',
  task text default null, tool_name text default 'Bash') returns void
language plpgsql as $$
declare
  v_task text;
begin
  for n in 1 .. times loop
    v_task := coalesce(task, gen_random_uuid()::text);
    perform tap.ask(v_task, jsonb_build_object(case tool_name when 'WebFetch' then 'url' else 'command' end, command,
      'host_cwd', '/p', 'host_root', '/p'), tool_name);
    perform tap.answer(people[1 + n % cardinality(people)], v_task, action, 'Said.') where action is not null;
  end loop;
end
$$;

create function tap.likes(list text default 'rules', questions integer default 1000) returns jsonb
language sql return (select coalesce(jsonb_agg(r -> 'like' order by r ->> 'like'), '[]') from jsonb_array_elements(gateledger.suggest_rules(questions) -> list) r);
create function tap.rule(like_text text) returns jsonb
language sql return (select r from jsonb_array_elements(gateledger.suggest_rules() -> 'rules') r where r ->> 'like' = like_text);

select is(gateledger.suggest_rules() - array['policy_version', 'from', 'to'],
  '{"questions": 0, "has_earlier": false, "erased": 0, "not_replayed": 0, "grantable": 0, "saved": 0, "rules": [], "held_back": []}', 'an empty gate has nothing to suggest');
select refuses(format('select gateledger.suggest_rules(%s)', n), 'invalid_argument', 'questions is ' || n) from unnest('{0,20001,"null"}'::text[]) n;

select set_policy('{"run_shell_command": {"approvals": 1}}');
select history('make check', 1, action => 'request_changes'), history('npm run lint', 1, action => 'reject');
select history('go test ./cart', 3), history('go test -v ./... | tail', 2), history('go test', 1, action => null), history('go test && git push', 1, action => null);
select is(rule('go test') - 'toml', '{"like": "go test", "runs_code": true, "callers": null, "approvals": 5, "tasks": 5, "approved_by": {"ann": 2, "bob": 3},
  "saved": 6, "table": "*", "rule": {"action": "allow", "type": "like", "values": ["go test"]}}',
  'five approvals make a rule, which saves the unanswered question too, but not one with a push');

select history('go vet', 4), history('go build', 5, task => 'one task');
select history('git push', 5), history('go doc .env', 5), history('go list ../q', 5), history('sh run', 5), history('x', 5, tool_name => 'mcp__ci__run');
select is(likes(), '["go test"]', 'four do not, nor one task, nor what could not be granted');

select history('make check', 5), history('npm run lint -- --fix', 5), history('cargo test', 5, task => null);
select history('cargo test', 1, task => 'taken back'), take_back('ann', 'taken back');
select is(likes('held_back'), '["cargo test", "make check", "npm run lint"]', 'one objection holds a rule back');
select is(likes('rules', 16), '[]', 'even one from before the period');

select history('git commit -m One', 4), history('git commit --amend', 1);
select is(likes(), '["git commit", "go test"]', 'an option that one approval had is not in the rule');
select history('git commit --no-verify', 1, action => 'reject');
select is(likes(), '["git commit", "go test"]', 'and a rejection of what the rule does not allow is no objection');

select history('pytest', 5, '{ann}');
select is(rule('pytest') -> 'rule', jsonb_build_object('action', 'allow', 'all', array['{"type": "like", "values": ["pytest"]}',
  jsonb_build_object('type', 'caller', 'values', array[session_user])]), 'what one person approved is only for those callers');

select history('mypy', 5, tool_name => 'run_shell_command'), history('https://docs.example.com/a', 5, tool_name => 'WebFetch');
select is(rule('mypy') - '{toml,rule,approved_by}'::text[] @> '{"table": "run_shell_command", "saved": 5}', true, 'a rule goes in the tool''s narrowest table');
select is(rule('https://docs.example.com') -> 'saved', '5', 'a fetch''s is its host');

select history(E'make ''a\n[tools.x]''', 5);
select is(likes('held_back') ? E'make ''a\n[tools.x]''', true, 'a word with a line break makes no rule');

select set_policy(tests => '[{"tool": "Bash", "expect": "review", "payload": {"command": "go test ./pay", "host_cwd": "/p", "host_root": "/p"}}]');
select is(likes('held_back') ? 'go test', true, 'nor does what would fail the policy''s own test');
select set_policy('{"Bash": {"reviewers": "leads"}, "WebFetch": {"approvals": 2}}');
select is(likes(), '["mypy"]', 'nor what the policy keeps for a group or a quorum');
select set_policy(scope => 'task');
select is(likes(), '[]', 'nor what it lets nobody allow for a project');
select set_policy('{"Bash": {"rules": [{"action": "allow", "type": "like", "values": ["go test", "pytest"]}]}}');
select is(likes(), '["git commit", "https://docs.example.com", "mypy"]', 'nor what it allows already');

select history('cargo fmt', 4), history('cargo fmt', 1, task => 'erased');
select is(likes() ? 'cargo fmt', true, 'a call is evidence');
select gateledger.erase('A test.', task_id => 'erased');
select is((likes() ? 'cargo fmt', gateledger.suggest_rules() @> '{"erased": 1, "not_replayed": 0}'), (false, true), 'until it is erased, and counted apart');

select gateledger.create_key('ann-laptop', '{request}', 'ann') as key \gset
select set_config('gateledger.credential', :'key', true), gateledger.request_decision('hers', 'Bash', 'Run', '{"command": "ls /"}');
create function tap.questions_for(person text) returns integer
language plpgsql as $$ begin perform tap.sign_in(person); return gateledger.suggest_rules() -> 'questions'; end $$;
select is(questions_for('ann') - questions_for('bob'), 1, 'a person learns only from calls that they may see');
select as_service();
set local role gateledger_human;
select refuses('select gateledger.suggest_rules()', 'unauthenticated', 'and nobody without signing in');
set local role gateledger_admin;

select is(gateledger.suggest_rules(3) @> '{"questions": 3, "has_earlier": true}', true, 'it reads only the latest questions');
reset role;
select history('go vet ' || repeat('a', 16000), 3, action => null);
select is(gateledger.suggest_rules(5) -> 'questions', '2', 'and fewer when they are long');

select * from finish();
