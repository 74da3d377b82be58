\ir ../../begin.psql
select no_plan();

create function tap.set_policy(settings jsonb default '{}', rules jsonb default '[]') returns integer
language sql security definer return gateledger.apply_policy(jsonb_build_object('tools', jsonb_build_object('*',
  '{"standing_for": 600, "standing_scope": "project"}' || settings || jsonb_build_object('rules', rules || '[
    {"action": "allow", "type": "touches", "values": ["./**"]},
    {"action": "review", "type": "touches", "values": ["**/.env"]}]'))));
create function tap.call(command text, root text default '/p') returns jsonb
language sql return jsonb_build_object('command', command, 'host_cwd', root, 'host_root', root);
create function tap.run(command text, task_id text default 'again', root text default '/p') returns text
language sql return tap.ask(task_id, tap.call(command, root), 'Bash') ->> 'status';
create function tap.allow_like(task_id text, scope text default 'project', seconds integer default 600, person text default 'ann')
returns jsonb language plpgsql as $$
declare
  v_thread_id text := tap.poll(task_id) ->> 'thread_id';
begin
  perform tap.sign_in(person);
  return gateledger.review_thread(v_thread_id, 'original', 'approve', 'Go on', standing_for => seconds, standing_scope => scope);
end
$$;
create function tap.granted(command text, scope text default 'project') returns jsonb
language sql begin atomic
  select tap.run(command, command);
  select tap.allow_like(command, scope);
end;
create function tap.replay() returns jsonb
language sql begin atomic
  select tap.as_service();
  select gateledger.request_decision('replay', 'Bash', 's', tap.call('go test ./r'), idempotency_key => 'k');
end;
select enrol('devs', 'ann', 'bob'), gateledger.create_key('other', '{request}') as other \gset

select set_policy();
select run('go test ./a | tail', 'first'), run('go test ./b', 'twin');
select is((options_for('ann', 'first') -> 'like') - '{until,digest}'::text[], '{"scopes": ["task", "project"], "root": "/p",
  "likes": [{"kind": "runner", "text": "go test", "options": [], "runs_code": true}]}', 'what it covers is shown first');
select refuses($$select allow_like('first', seconds => null)$$, 'invalid_argument', 'a scope needs a time');
select refuses($$select allow_like('first', 'world')$$, 'invalid_argument', 'and is one of three');
select allow_like('first');
select ok(ask('again', call('cd b && go test -race ./...'), 'Bash') @> '{"status": "allow", "standing": true, "message": "Go on"}',
  'a call like it is allowed, with her words');
select ok(poll('again') @> '{"next_action": "execute", "standing": true, "message": "Go on"}', 'and a poll agrees');
select ok(not ask('again', call('ls'), 'Bash') ? 'standing', 'policy''s own allow is not standing');
select is(run(command), 'pending_review', 'it does not cover ' || command)
from unnest(array['go vet', 'go test .env', 'go test ../q', 'go test $A', 'go test && git push', 'go test && go vet']) command;
select is(run('go test', root => '/q'), 'pending_review', 'nor another project');
select set_config('gateledger.credential', :'other', true) is null;
select is(gateledger.request_decision('t', 'Bash', 's', call('go test')) ->> 'status', 'pending_review', 'nor another key');
select gateledger.checkpoint() is null;
select isnt_empty($$select from gateledger.sealed_log where kind = 'review' and leaf like '%"standing_scope"%"project"%'$$, 'it is sealed');

select granted('go vet ./a');
select matches(ask('again', call('go test && go vet'), 'Bash') ->> 'reason', '^(ann allowed its like in this project [^A-Z]*.*){2}$',
  'each step may have a grant of its own');
select results_eq('select count(*)::integer from gateledger_private.standing_uses group by review_id order by review_id',
  array[2, 1], 'and each counts the use');

select granted('git reset --soft a');
select is(run('git reset b'), 'allow', 'another program may take fewer options');
select is(run('git reset --mixed a'), 'pending_review', 'but no others');
select granted('make check', 'task');
select is(run('make -k check', 'make check'), 'allow', 'a task''s grant holds in that task');
select is(run('make check'), 'pending_review', 'and in no other, even for the same call');
select is(run('make check docs', 'make check'), 'pending_review', 'and for no more subcommands');
select refuses($$select granted('git push')$$, 'forbidden', 'a call with no like cannot be widened');
select ask('mcp', call('select 1'), 'mcp__db__query');
select refuses($$select allow_like('mcp')$$, 'forbidden', 'nor can another tool');

select is(replay() - 'replayed', replay() - 'replayed', 'a replay agrees');
select set_policy('{"standing_scope": "task"}');
select is(run('go test ./a | tail'), 'pending_review', 'a narrower scope in policy sets it aside');
select is(replay() ->> 'status', 'reject', 'for a replay too');
select ok(not replay() ? 'standing', 'which no longer says that a person allows it');
select refuses($$select granted('go build')$$, 'forbidden', 'and takes it off offer');
select set_policy(rules => '[{"action": "review", "type": "command", "key": "command", "values": ["go test"]}]');
select is(run('go test ./a | tail'), 'pending_review', 'so does a rule that stops the call');
select set_policy('{"reviewers": "leads"}');
select is(run('go test'), 'pending_review', 'or a need for other reviewers');
select set_policy(rules => '[{"action": "review", "type": "budget", "within": 600, "value": 1}]');
select is(run('go test'), 'pending_review', 'or a budget');
select set_policy();
select is(run('go test'), 'allow', 'until policy offers it again');

select answer('bob', 'twin', 'reject');
select is(run('go test ./c'), 'pending_review', 'rejecting a call like it ends it');
select is(run('go vet'), 'allow', 'and leaves the others');
select granted('go test ./d');
select is(run('go test ./c'), 'allow', 'a later grant holds');

select run('cargo test a', 'one'), run('cargo test b', 'two'), allow_like('one'), allow_like('two'), take_back('bob', 'one');
select poll('one') ->> 'thread_id' as one, poll('two') ->> 'thread_id' as two \gset
select sign_in('bob') is null;
select is(gateledger.get_review(:'one') #> '{outcome,still_allowed_by}', jsonb_build_array(:'two'), 'withdrawing one of two names the other');
select take_back('bob', 'two');
select is(run('cargo test'), 'pending_review', 'and withdrawing both ends it');

select gateledger.disable_person('ann');
select is(run('go vet'), 'pending_review', 'so does disabling its giver');

select * from finish();
