create or replace function gateledger_private.thread_json(
  thread gateledger_private.review_threads, request gateledger_private.approval_requests
)
returns jsonb
language sql stable
return jsonb_build_object(
  'thread_id', thread.id,
  'task_id', thread.task_id,
  'state', gateledger_private.state_at(thread.state, thread.expires_at, statement_timestamp()),
  'revision_id', request.revision_id,
  'tool_name', request.tool_name,
  'subject', request.subject,
  'reason', request.reason,
  'requested_by', request.requested_by,
  'workflow_name', request.workflow_name,
  'task_label', request.task_label,
  'risk_level', request.risk_level,
  'opened_at', gateledger_private.utc(thread.opened_at),
  'changed_at', gateledger_private.utc(thread.changed_at),
  'expires_at', gateledger_private.utc(thread.expires_at)
);

comment on function gateledger_private.thread_json is
  'A thread and its current proposal, as a reviewer''s inbox shows them.';
