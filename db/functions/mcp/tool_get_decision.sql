create or replace function gateledger_app.tool_get_decision(
  thread_id text default null, task_id text default null, wait integer default 0
)
returns jsonb
language sql stable security definer
set search_path = pg_catalog, pg_temp
return gateledger_private.approval_result(gateledger.get_decision(thread_id, task_id), wait);

comment on function gateledger_app.tool_get_decision is
  'See where one of your requests stands, with the reviewer''s message and, once it is approved, the token.

  thread_id: The review thread. Prefer it to task_id.
  task_id: A task, for its latest request.
  wait: Seconds to wait while it is pending_review, at most 25. Some clients give up on a call after 5.';
