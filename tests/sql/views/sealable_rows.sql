-- The bytes of a leaf are kept for good. If this fails, the change is wrong, not the test.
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

select set_eq($$
  select a.attrelid::regclass || '.' || a.attname
  from pg_trigger t join pg_attribute a on a.attrelid = t.tgrelid and a.attnum > 0 and not a.attisdropped
  where t.tgfoid = 'gateledger_private.queue_for_sealing'::regproc and not exists (
    select from pg_depend d join pg_rewrite r on r.oid = d.objid and d.classid = 'pg_rewrite'::regclass
    where r.ev_class = 'gateledger_private.sealable_rows'::regclass and d.refobjid = a.attrelid and d.refobjsubid = a.attnum
  )
$$, array['gateledger_private.gate_decisions.writing_session_id'], 'the seals cover every other column');
