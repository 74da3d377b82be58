\ir ../../begin.psql
select plan(36);
select gateledger.apply_policy('{"redact_secrets": true, "redact": ["password"], "tools": {
  "login": {"redact": ["cards.*.number"], "standing_for": 60,
    "rules": [{"type": "contains", "key": "password", "value": "default", "action": "reject"}]},
  "write": {"keep_payload": false, "default": "allow",
    "rules": [{"type": "contains", "key": "path", "value": "etc", "action": "review"}]}}}');
select gateledger.set_webhook(null, 'https://chat.example.com/hook') is null;

create function tap.stored(task text) returns gateledger_private.approval_requests
language sql security definer return (select r from gateledger_private.approval_requests r where task_id = task order by id desc limit 1);

select '{"user": "kim", "Password": "s3cret \"horse\" staple", "password": "swordfish", "cards": [{"number": 4000056655665556}, {"name": "x"}]}' as call,
  'ghp_' || repeat('Zq9', 12) as token \gset
create function tap.log_in(task text, payload jsonb, key text default null) returns jsonb
language sql return gateledger.request_decision(task, 'login', 'Sign in with swordfish', payload, 'flow swordfish', 'label swordfish',
  payload::text, 'Card 4000056655665556, and s3cret "horse" st…', idempotency_key => key, rejoin => true);

select log_in('t', :'call', 'k');
select is(regexp_replace((stored('t')).payload::text, '\' || rtrim((stored('t')).marker, ']') || '(-\d)?]', '#', 'g')::jsonb,
  '{"user": "kim", "Password": "#", "password": "#", "cards": [{"number": "#"}, {"name": "x"}]}', 'a marker stands for each value, in any letter case');
select is((stored('t')).subject, 'Sign in with ' || ((stored('t')).payload ->> 'password'), 'and where the subject repeats one');
select is(ask('policy', '{"password": "default"}', 'login') ->> 'status', 'reject', 'policy sees the true call');
select is(log_in('t', :'call', 'k') -> 'replayed', 'true', 'a retry is a replay');
select refuses(format($$select log_in('t', %L, 'k')$$, replace(:'call', 'swordfish', 'catfish')), 'idempotency_conflict', 'but not with another value');
select is(log_in('t', :'call') -> 'rejoined', 'true', 'a repeat rejoins');
select log_in('u', :'call'), ask('v', :'call'::jsonb || '{"password": "catfish"}', 'login');
select is((select count(distinct call_digest) from gateledger_private.review_threads), 2::bigint, 'calls group by their true values');

select answer('ann', 't', standing_for => 60);
select is(spend_token('t', 'login', :'call'::jsonb || '{"password": "catfish"}') ->> 'reason', 'call_mismatch', 'its token is refused with another value');
select is(spend_token('t', 'login', (stored('t')).payload) ->> 'reason', 'call_mismatch', 'and with the markers');
select is(spend_token('t') ->> 'reason', 'payload_required', 'and with no payload');
select is(spend_token('t', 'login', :'call') -> 'payload', :'call', 'with the true one it is valid, and echoes it');
select is(ask('w', :'call', 'login') ->> 'status', 'allow', 'a standing approval knows the true call');
select is(ask('w', :'call'::jsonb || '{"password": "catfish"}', 'login') ->> 'status', 'pending_review', 'from another');

select gateledger.log_event('u', 'revision.u.' || (poll('u') ->> 'thread_id'), 'Now with marlinspike', '{"revision": {"revision_id": "r1",
  "tool_name": "login", "subject": "Try marlinspike", "request_payload": {"password": "marlinspike"}}}');
select gateledger.log_event('u', 'tool.failed', 'Refused halibut and ' || :'token', jsonb_build_object('password', 'halibut', 'log', e'line\n' || :'token'));
select gateledger.request_decision('curl', 'shell', left('curl -u x:' || :'token', 30), jsonb_build_object('command', 'curl -u x:' || :'token' || '; rm -rf build'));
select is((stored('curl')).payload ->> 'command', 'curl -u x:' || (stored('curl')).marker || '; rm -rf build', 'only a credential''s own characters go');
select gateledger.validate_approval(:'token', 'swapped', 'login', :'call');
select gateledger.run_maintenance(), gateledger.checkpoint() is null;
select is_empty(format('select holders(%L)', needle), needle || ' is in no table')
from unnest(array['swordfish', 'catfish', 's3cret', '4000056655665556', 'marlinspike', 'halibut', 'Zq9Zq9']) needle;
select is_empty(format('select holders(%L)', encode(sha256(convert_to(:'call'::jsonb::text, 'UTF8')), 'hex')), 'nor is a digest that anyone could guess');
select isnt_empty($$select holders('kim')$$, 'though the search finds what is kept');

select ask('hide', '{"password": "rm -rf build", "command": "rm -rf build"}', 'shell');
select is((stored('hide')).payload ->> 'command', 'rm -rf build', 'a redacted value does not hide the same text elsewhere in the call');
select ask('forge', jsonb_build_object('password', 'x', 'command', 'rm ' || (stored('hide')).marker), 'shell');
select is(strpos((stored('forge')).payload ->> 'command', (stored('forge')).marker), 0, 'a copied marker is not this request''s');
select ask('keys', jsonb_build_object(:'token' || 'a', 'rm -rf build', :'token' || 'b', 'ls'), 'shell');
select is((select count(*) from jsonb_each((stored('keys')).payload)), 2::bigint, 'one key cannot cover another');
select refuses(format($$select ask(%L, '{}')$$, :'token'), 'invalid_argument', 'a credential cannot name a task');

select gateledger.request_decision('file', 'write', 's', '{"path": "a", "content": "pilchard"}', idempotency_key => 'f');
select is_empty($$select holders('pilchard')$$, 'an allowed call''s payload need not be kept');
select refuses($$select gateledger.request_decision('file', 'write', 's', '{"path": "b"}', idempotency_key => 'f')$$, 'idempotency_conflict',
  'and its key still names one call');
select ask('file', '{"path": "etc", "content": "x"}', 'write');
select is((stored('file')).payload ->> 'content', 'x', 'one that needs a person is kept');

select gateledger.apply_policy('{"redact_secrets": true, "tools": {"sh": {"rules": [
  {"type": "command", "key": "command", "values": ["terraform apply"], "action": "review", "reviewers": "ops"},
  {"action": "reject", "all": [{"type": "command", "key": "command", "values": ["git push"]}, {"type": "budget", "within": 600, "value": 1}]}]}}}');
select ask(task, '{"command": "git push https://u:pw1@h/r"}', 'sh') from unnest('{push1,push2}'::text[]) task;
select is(answer('ann', 'push1') ->> 'status', 'approved', 'a credential does not send its command to every rule''s reviewers');
select refuses($$select answer('ann', 'push2')$$, 'approval_refused', 'nor past a rejecting budget');
select is(gateledger_private.with_plain_words('{"a": "[r:1]", "b": ["[r:1]", "x \"[r:1]"]}', '[r:1]'), '{"a": "[r:1]", "b": ["[r:1]", "x \"r1"]}',
  'only a whole value stays in doubt');

select gateledger.void_tokens(), gateledger.apply_policy('{"tools": {}}');
select is(log_in('t', :'call', 'k') -> 'replayed', 'true', 'a replay outlasts voiding, and the policy that redacted it');
select is_empty('select * from gateledger.verify()', 'the record verifies');

select gateledger_private.call_digest('login', :'call') as digest \gset
update gateledger_private.token_secret set digest_secret = default;
select isnt(gateledger_private.call_digest('login', :'call'), :'digest', 'a call''s digest cannot be made without the secret');

select * from finish();
