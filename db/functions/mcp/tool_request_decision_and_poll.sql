create or replace function gateledger_app.tool_request_decision_and_poll(
  task_id text, tool_name text, subject text, payload jsonb default '{}', workflow_name text default null,
  task_label text default null, preview text default null, summary text default null, risk_level text default null,
  expires_in integer default null, idempotency_key text default null, wait integer default 3,
  rejoin boolean default false
)
returns jsonb
language sql volatile security definer
set search_path = pg_catalog, pg_temp
return gateledger_private.approval_result(gateledger.request_decision(
  task_id, tool_name, subject, payload, workflow_name, task_label, preview, summary, risk_level, expires_in,
  idempotency_key, rejoin
), wait);

comment on function gateledger_app.tool_request_decision_and_poll is
  'Ask before you run a tool, and wait a little for a person if one must decide. Run it only on allow, or on
  approved once the token validates.

  wait: Seconds to wait while it is pending_review, at most 25. Some clients give up on a call after 5.';
