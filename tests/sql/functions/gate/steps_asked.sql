\ir ../../begin.psql
select plan(3);
select gateledger.apply_policy('{"tools": {"*": {"standing_for": 3600, "standing_scope": "project",
  "rules": [{"action": "allow", "type": "touches", "values": ["./**"]}]}}}');

create function tap.run(task_id text, command text) returns jsonb
language sql return tap.ask(task_id, jsonb_build_object('command', command, 'host_cwd', '/app', 'host_root', '/app'), 'Bash');
create function tap.asked(task text) returns jsonb
language sql return (
  select jsonb_path_query_array(gateledger_private.steps_asked(r), '$[*] ? (@.status != "allow").step')
  from gateledger_private.approval_requests r where r.task_id = task);

select run('first', 'npm test | tail') ->> 'thread_id' as thread \gset
select is(asked('first'), '["npm test"]', 'only a step that no rule allows needed a person');
select sign_in('reviewer');
select gateledger.review_thread(:'thread', 'original', 'approve', standing_for => 3600, standing_scope => 'project');
select run('second', 'ls && npm test && git push');
select is(asked('second'), '["git push"]', 'and not one whose like was allowed before');
select as_service(), gateledger.apply_policy('{"tools": {"*": {"default": "reject"}}}');
select is(asked('second'), '[]', 'another policy''s reasons are not given for it');

select * from finish();
