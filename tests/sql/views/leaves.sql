-- The bytes of a leaf are kept for good. If this fails, the change is wrong, not the test.
\ir ../begin.psql
select plan(3);

set local timezone = 'Asia/Kathmandu';
set local datestyle = 'German, DMY';

insert into gateledger_private.gate_decisions (id, gate, surface, decided_at, title, principal, recorded_by, recorded_at, payload)
overriding system value
values (9000001, 'pr_merge', 'shop', '2026-03-04', e'"É"\n', 'key:1', 'bot', '2026-03-04 23:30:00.5-02', '{"zz": 1e3, "é": 0.10, "b": ["\u0001\/😀"]}');
insert into gateledger_private.gate_decision_feedbacks (id, gate_decision_id, verdict, received_at, channel, recorded_at)
overriding system value values (9000001, 9000001, 'wrong', '2026-03-05', 'imported', '2026-03-05 00:00Z');
select gateledger.checkpoint();

set local role gateledger_admin;
select is(leaf, '{"v": 1, "id": 9000001, "kind": "decision", "fields": {"gate": "pr_merge", "title": "\"É\"\n", '
  '"payload": {"b": ["\u0001/😀"], "zz": 1000, "é": 0.10}, "surface": "shop", "decision": null, "principal": "key:1", '
  '"decided_at": "2026-03-04", "source_key": null, "corrects_id": null, "recorded_at": "2026-03-05T01:30:00.500000Z", '
  '"recorded_by": "bot", "artifact_url": null, "recorded_via": "sql", "idempotency_key": null, "producing_session_url": null}}', 'a decision')
from gateledger.sealed_log where kind = 'decision';
select is(leaf, '{"v": 1, "id": 9000001, "kind": "note", "fields": {"note": null, "author": null, "channel": "imported", '
  '"verdict": "wrong", "received_at": "2026-03-05", "recorded_at": "2026-03-05T00:00:00.000000Z", "gate_decision_id": 9000001}}', 'a note')
from gateledger.sealed_log where kind = 'note';
reset role;

-- The approval gate's rows are made from their leaves, and must give those leaves back.
create temporary table golden (name, leaf) as values
  ('policy_versions',
    '{"v": 1, "id": 9000001, "kind": "policy_version", "fields": {"source": null, "document": {"tools": {}}, '
    '"applied_at": "2026-03-05T00:00:00.000000Z", "applied_by": "admin"}}'),
  ('approval_requests',
    '{"v": 1, "id": 9000001, "kind": "request", "fields": {"reason": "why", "status": "pending_review", "payload": '
    '{"amount": 3}, "preview": null, "subject": "s", "summary": null, "task_id": "t", "principal": "key:1", "thread_id":'
    ' "THR-0000000A", "tool_name": "refund", "created_at": "2026-03-05T00:00:00.000000Z", "expires_in": null, '
    '"risk_level": null, "task_label": null, "is_revision": false, "revision_id": "r", "requested_by": "bot", '
    '"workflow_name": null, "policy_version": null, "idempotency_key": null}}'),
  ('task_events',
    '{"v": 1, "id": 9000001, "kind": "event", "fields": {"source": "agent", "payload": {}, "task_id": "t", "principal": '
    '"key:1", "thread_id": null, "created_at": "2026-03-05T00:00:00.000000Z", "event_type": "started", "event_summary": '
    'null}}'),
  ('reviews',
    '{"v": 1, "id": 9000001, "kind": "review", "fields": {"action": "approve", "message": null, "reviewer": "reviewer", '
    '"created_at": "2026-03-05T00:00:00.000000Z", "request_id": 9000001, "decision_id": null, "token_epoch": "e", '
    '"token_expires_at": "2026-03-05T00:00:00.000000Z"}}'),
  ('token_uses',
    '{"v": 1, "id": 9000001, "kind": "token_use", "fields": {"refusal": null, "task_id": "t", "principal": "key:1", '
    '"review_id": 9000001, "tool_name": null, "created_at": "2026-03-05T00:00:00.000000Z", "payload_sha256": null}}');
do $$
declare
  v_golden record;
begin
  for v_golden in select * from golden loop
    execute format(
      'insert into gateledger_private.%1$I overriding system value select * from jsonb_populate_record(null::gateledger_private.%1$I, $1)',
      v_golden.name
    ) using (v_golden.leaf::jsonb -> 'fields') || '{"id": 9000001, "version": 9000001}';
  end loop;
end
$$;
select gateledger.checkpoint();
select results_eq('select leaf from gateledger.sealed_log where leaf_index > 1 and kind <> ''admin_event'' order by leaf_index', 'select leaf from golden',
  'a policy, a request, an event, a review and a token use');

select * from finish();
