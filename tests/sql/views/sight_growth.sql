-- A person's lists read no more as other people's history grows.
\ir ../begin.psql
select no_plan();

select gateledger.apply_policy('{"tools": {"edit": {"default": "review"}}}');
select tap.sign_in('ann') as ann, tap.sign_in('bo') as bo \gset
select set_config('gateledger.credential', gateledger.create_key('laptop', '{request}', 'bo'), true);
select gateledger.request_decision('task', 'edit', 'Old') ->> 'thread_id' as thread \gset
set local gateledger.credential = :'bo';
select gateledger.review_thread(:'thread', 'original', 'approve');

insert into gateledger_private.approval_requests
  (principal, requested_by, owner, task_id, thread_id, revision_id, is_revision, tool_name, subject, payload, status, reason)
select 'key:0', 'other', 'ann', 'task', 'THR-' || n, 'original', false, 'edit', 'New', '{}', 'pending_review', 'Made up'
from generate_series(1, 3000) n;
insert into gateledger_private.review_threads (id, principal, owner, task_id, request_id, state, expires_at)
select thread_id, principal, owner, task_id, id, 'rejected', now() from gateledger_private.approval_requests where owner = 'ann';
insert into gateledger_private.gate_decisions (gate, surface, decided_at, decision, owner, payload)
select 'tool_call', 'edit', current_date, 'rejected', 'ann', '{}' from generate_series(1, 3000);
analyze gateledger_private.approval_requests, gateledger_private.review_threads, gateledger_private.gate_decisions;

select cmp_ok(rows_read('select ' || replace(page, '$1', quote_literal(:'bo')),
  'approval_requests', 'review_threads', 'gate_decisions'), '<', 100::bigint, page)
from unnest(array[
  $$gateledger_app.activity_page($1, '{}', false)$$,
  $$gateledger_app.activity_page($1, '{"query": "old"}', false)$$,
  $$gateledger_app.reviews_page($1, '{"closed": "true"}')$$,
  $$gateledger_app.ledger_page($1, '{"gate": "tool_call"}')$$,
  format($$gateledger_app.review_page($1, %L, '{}', null, '{}')$$, :'thread')
]) page;

select * from finish();
