-- Made-up data of every kind that schema version 2 stores. It prints what a test needs to go on with it.
select gateledger.create_key('bot', '{record,request}') as key \gset
select gateledger.create_key('retired', '{read}') as ignored \gset
select gateledger.revoke_key('retired') as ignored \gset
select gateledger.add_gate('deploy', 'release') as ignored \gset
select gateledger.set_webhook('bot', 'http://127.0.0.1:9/bot'), gateledger.set_webhook(null, 'http://127.0.0.1:9/all') as ignored \gset
select gateledger.add_person('invited') as link \gset
select gateledger.add_person('reviewer', admin => true) as ignored \gset
select gateledger_private.open_sign_in(id) as session from gateledger_private.people where name = 'reviewer' \gset
select gateledger.add_person('second') as ignored \gset
select gateledger_private.open_sign_in(id) as second_session from gateledger_private.people where name = 'second' \gset
select gateledger.add_group_member('ops', 'reviewer'), gateledger.add_group_member('ops', 'second') as ignored \gset
select gateledger.add_notice_target('json://127.0.0.1:9/notices', 'ops') as ignored \gset
select gateledger.create_key('auditor', '{audit}') as audit_key \gset
select gateledger.apply_policy('{"tools": {"issue_refund": {"default": "allow", "rules": [
  {"type": "upper_limit", "key": "amount", "value": 100, "action": "review"},
  {"type": "upper_limit", "key": "amount", "value": 5000, "action": "reject"}]},
  "deploy": {"reviewers": "ops", "approvals": 2},
  "Bash": {"standing_for": 2592000, "rules": [
    {"type": "command", "key": "command", "values": ["git status"], "action": "allow"}]},
  "sign_in": {"redact": ["pin"]},
  "fs.*": {"default": "allow", "keep_payload": false},
  "pay": {"default": "allow", "rules": [
    {"type": "budget", "key": "amount", "within": 2592000, "value": 100, "action": "reject"}]}}}', '# As it was written') as ignored \gset

select gateledger.start_import('archive') as run \gset
select gateledger.import_file(:'run', 'PR_MERGE_GATE_SHOP_LEDGER.json', '[{"pr": "https://git.example.com/shop/pull/1",
  "decided_at": "2026-01-05", "decision": "hold", "human_feedback": [{"verdict": "right", "note": "From a file"}]}]') as ignored \gset
select gateledger.finish_import(:'run') as ignored \gset

set gateledger.credential = :'key';
-- Enough that some are packed for search, and some are not yet.
select count(gateledger.record_decision('pr_merge', 'shop', jsonb_build_object(
  'pr', 'https://git.example.com/shop/pull/' || n, 'decided_at', '2026-02-01', 'decision', 'auto-merge', 'title', 'Été ' || n,
  'files', array[format('src/cart_%s.py', n)], 'score', 0.10), writing_session_id => 'session', idempotency_key => 'entry ' || n
)) as ignored from generate_series(2, 40) n \gset
select gateledger.record_decision('pr', 'shop', '{"pr": "https://git.example.com/shop/pull/2", "decision": "hold"}', corrects_id => 2) as ignored \gset
select count(gateledger.request_decision(task, 'issue_refund', 'Refund ' || task, jsonb_build_object('amount', amount),
  summary => 'Why', risk_level => 'high', idempotency_key => task)) as ignored
from (values ('allowed', 5), ('refused', 9000), ('open', 500), ('sent back', 500), ('revised', 500), ('unspent', 500),
  ('spent', 500), ('rejected', 500), ('cancelled', 500)) requests (task, amount) \gset
select gateledger.log_event('allowed', 'tool.succeeded', 'Done', '{"ms": 1.50}') as ignored \gset
select gateledger.cancel_thread(gateledger.get_decision(task_id => 'cancelled') ->> 'thread_id') as ignored \gset
select gateledger.log_event('revised', 'revision.revised.' || (gateledger.get_decision(task_id => 'revised') ->> 'thread_id'), null,
  '{"revision": {"revision_id": "r2", "tool_name": "issue_refund", "subject": "Less", "request_payload": {"amount": 250}}}') as ignored \gset

select count(gateledger.request_decision(task, tool_name, 'Call ' || task, payload::jsonb)) as ignored
from (values ('voted', 'deploy', '{"to": "production"}'), ('quorum', 'deploy', '{"to": "staging"}'),
  ('standing', 'Bash', '{"command": "make test", "host_cwd": "/srv/app"}'),
  ('withdrawn', 'Bash', '{"command": "make clean", "host_cwd": "/srv/app"}'),
  ('denied', 'Bash', '{"command": "echo aardwolf-marmalade", "host_cwd": "/srv/app"}'),
  ('redacted', 'sign_in', '{"user": "ann", "pin": "made-up-4711"}'), ('unkept', 'fs.write', '{"text": "Not kept"}'),
  ('paid', 'pay', '{"amount": 60}')) requests (task, tool_name, payload) \gset
select gateledger.record_outcome('pr_merge', 'https://git.example.com/shop/pull/4', 'reverted', '2026-02-03') as ignored \gset
select gateledger.record_decision('deploy', 'site', '{"title": "Sent by mistake", "decision": "go"}') #>> '{gate_decision,id}' as mistake \gset
select gateledger.record_decision('deploy', 'site', '{"reason": "A trial run"}', retracts_id => :mistake) as ignored \gset

set gateledger.credential = :'second_session';
select count(gateledger.review_thread(t.id, 'original', 'approve')) as ignored
from gateledger_private.review_threads t where task_id in ('voted', 'quorum') \gset

set gateledger.credential = :'session';
select count(gateledger.review_thread(t.id, 'original', action, standing_for => standing_for)) as ignored
from (values ('quorum', 'approve', null), ('standing', 'approve', 2592000), ('withdrawn', 'approve', null),
  ('denied', 'reject', null), ('redacted', 'approve', null)) answers (task_id, action, standing_for)
join gateledger_private.review_threads t using (task_id) \gset
select gateledger.withdraw_approval(id, 'On second thoughts') as ignored
from gateledger_private.review_threads where task_id = 'withdrawn' \gset
select gateledger.add_note(3, 'wrong', 'Should have held') as ignored \gset
select count(gateledger.review_thread(t.id, 'original', action, 'A message')) as ignored
from (values ('open', 'comment'), ('sent back', 'request_changes'), ('unspent', 'approve'), ('spent', 'approve'),
  ('rejected', 'reject')) answers (task_id, action)
join gateledger_private.review_threads t using (task_id) \gset

set gateledger.credential = :'key';
select gateledger.get_decision(task_id => 'unspent') ->> 'approval_token' as unspent,
  gateledger.get_decision(task_id => 'spent') ->> 'approval_token' as spent \gset
select gateledger.get_decision(task_id => 'redacted') ->> 'approval_token' as redacted,
  gateledger.get_decision(task_id => 'quorum') ->> 'approval_token' as quorum \gset
select gateledger.request_decision('stood', 'Bash', 'Again', '{"command": "make test", "host_cwd": "/srv/app"}') as ignored \gset
select gateledger.validate_approval('spent', :'spent'), gateledger.validate_approval('spent', 'a guess') as ignored \gset
select gateledger.checkpoint() as checkpoint \gset
select json_agg(leaf order by leaf_index) as leaves from gateledger.sealed_log \gset
select gateledger.record_decision('deploy', 'shop', '{"title": "Not yet sealed"}') as ignored \gset

select json_build_object('key', :'key', 'link', :'link', 'session', :'session', 'unspent', :'unspent', 'spent', :'spent',
  'audit_key', :'audit_key', 'redacted', :'redacted', 'quorum', :'quorum',
  'checkpoint', :'checkpoint'::json, 'leaves', :'leaves'::json);
