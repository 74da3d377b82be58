create or replace function gateledger_private.request_content(request gateledger_private.approval_requests)
returns jsonb
language sql stable
return jsonb_build_array(request.task_id, request.tool_name, request.subject, request.payload, request.workflow_name,
  request.task_label, request.preview, request.summary, request.risk_level, request.expires_in);

comment on function gateledger_private.request_content is 'What a retry must repeat under its idempotency key.';
