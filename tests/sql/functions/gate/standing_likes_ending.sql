-- Where a like meets a change of policy, a revision, an owner, a pause and an erasure.
\ir ../../begin.psql
select no_plan();

select enrol('devs', 'ann', 'bob'), gateledger.create_key('agent', '{request}', 'ann') as key \gset
select set_config('tap.key', :'key', true) is null;

create function tap.set_policy(settings jsonb default '{}', rules jsonb default '[]') returns integer
language sql return gateledger.apply_policy(jsonb_build_object('tools', jsonb_build_object('Bash',
  '{"standing_for": 600, "standing_scope": "project"}' || settings || jsonb_build_object('rules', rules))));
create function tap.call(command text) returns jsonb
language sql return jsonb_build_object('command', command, 'host_cwd', '/p', 'host_root', '/p');
create function tap.asked(command text, once text default null) returns jsonb
language sql begin atomic
  select set_config('gateledger.credential', current_setting('tap.key'), true);
  select gateledger.request_decision('t', 'Bash', 's', tap.call(command), idempotency_key => once);
end;
create function tap.thread(command text) returns text language sql return tap.asked(command) ->> 'thread_id';
create function tap.run(command text) returns text language sql return tap.asked(command) ->> 'status';
create function tap.allow_like(thread_id text, person text default 'ann', revision text default 'original') returns jsonb
language sql begin atomic
  select tap.sign_in(person);
  select gateledger.review_thread(thread_id, revision, 'approve', standing_for => 600, standing_scope => 'project');
end;
create function tap.reject(thread_id text) returns jsonb
language sql begin atomic
  select tap.sign_in('ann');
  select gateledger.review_thread(thread_id, 'original', 'reject');
end;
create function tap.erase(thread text) returns jsonb
language sql return gateledger.erase('Asked for', (select request_id from gateledger_private.review_threads where id = thread));

-- A rejection ends a grant whatever policy offers at that moment, and whatever is kept of the call.
select set_policy();
select thread('go vet ./a') as twin, allow_like(thread('go vet ./b')) \gset
select set_policy('{"standing_scope": "call"}'), reject(:'twin'), set_policy(), erase(:'twin');
select is(run('go vet ./a'), 'pending_review', 'a call that was rejected while no like was on offer is not revived by erasing it');
select thread('go build --token made-up-1') as twin, allow_like(thread('go build')) \gset
select reject(:'twin'), erase(:'twin');
select is(run('go build --token made-up-1'), 'pending_review', 'nor is one that was redacted');

select thread('cargo test') as revised \gset
select gateledger.log_event('t', 'revision.t.' || :'revised', null, jsonb_build_object('revision', jsonb_build_object(
  'revision_id', 'r2', 'tool_name', 'Bash', 'subject', 's', 'request_payload', call('cargo check'))));
select refuses(format('select allow_like(%L)', :'revised'), 'stale_revision', 'the like of a replaced revision cannot be allowed');
select allow_like(:'revised', revision => 'r2');
select is(array[run('cargo check -q'), run('cargo test')], '{allow,pending_review}', 'a grant on a revision covers only its like');

select asked('cargo check', 'once'), thread('pytest a') as waiting \gset
select gateledger.pause('agent', 't'), allow_like(:'waiting');
select ok(answer @> '{"status": "reject", "next_action": "stop"}', 'during a pause, ' || what || ' permits nothing') from (values
  (asked('pytest b'), 'a new grant'), (asked('cargo check'), 'an earlier one'), (asked('cargo check', 'once'), 'a replay')
) cases (answer, what);
select gateledger.resume('agent', 't');
select is(array[run('pytest b'), asked('cargo check', 'once') ->> 'status'], '{allow,allow}', 'and all hold after it');

select set_policy('{"reviewers": "devs"}');
select is(run('pytest b'), 'pending_review', 'an owner''s grant does not count once policy names her group');
select refuses($$select allow_like(thread('pytest b'))$$, 'forbidden', 'and she can give no other');
select allow_like(thread('mypy a'), 'bob');
select is(run('mypy b'), 'allow', 'a colleague in the group can');
select set_policy();
select is(run('mypy b'), 'pending_review', 'for as long as the call is his to answer');

select erase(:'revised');
select is(asked('cargo check', 'once') ->> 'status', 'reject', 'a replay is not allowed by a grant that was erased');
select gateledger.set_key_owner('agent', 'bob'), gateledger.set_key_owner('agent', 'ann');
select is(run('pytest b'), 'pending_review', 'a grant ends when its key changes hands, even if that comes back');

-- A grant never covers more than was shown.
select set_policy(rules => '[{"action": "allow", "type": "command", "key": "command", "values": ["make check"]}]');
select thread('jest && make check') as shown, sign_in('ann') \gset
select gateledger.get_review(:'shown') #>> '{options,like,digest}' as before \gset
select set_policy();
select refuses(format('select allow_like(%L)', :'shown'), 'stale_revision', 'under a new policy, a grant must say what was seen');
prepare grant_seen as select gateledger.review_thread(:'shown', 'original', 'approve',
  standing_for => 600, standing_scope => 'project', like_digest => $1);
select refuses(format('execute grant_seen(%L)', :'before'), 'stale_revision', 'and is refused if its like has grown');
select gateledger.get_review(:'shown') #>> '{options,like,digest}' as after \gset
execute grant_seen(:'after');
select is(run('make check'), 'allow', 'until the person has seen that');

select * from finish();
