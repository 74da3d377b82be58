create or replace function gateledger_private.policy_answer(request gateledger_private.approval_requests)
returns jsonb
language plpgsql stable
as $$
begin
  return jsonb_build_object(
    'status', request.status,
    'next_action', case request.status when 'allow' then 'execute' when 'reject' then 'replan' else 'wait' end,
    'task_id', request.task_id,
    'thread_id', request.thread_id,
    'revision_id', request.revision_id,
    'tool_name', request.tool_name,
    'reason', coalesce(request.rule_message, request.reason),
    'policy_version', request.policy_version,
    'message', null,
    'expires_at', null
  );
end
$$;

comment on function gateledger_private.policy_answer is
  'The decision that an agent is told when policy has spoken, and nothing has happened since.';
