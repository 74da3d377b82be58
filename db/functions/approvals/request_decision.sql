create or replace function gateledger.request_decision(
  task_id text,
  tool_name text,
  subject text,
  payload jsonb default '{}',
  workflow_name text default null,
  task_label text default null,
  preview text default null,
  summary text default null,
  risk_level text default null,
  expires_in integer default null,
  idempotency_key text default null
)
returns jsonb
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_caller gateledger_private.principal := gateledger_private.current_requester();
  v_request gateledger_private.approval_requests;
  v_thread gateledger_private.review_threads;
begin
  v_request.principal := v_caller.id;
  v_request.requested_by := v_caller.name;
  v_request.is_revision := false;
  v_request.task_id := gateledger_private.checked_text('task_id', task_id, 200, required => true);

  v_request.workflow_name := gateledger_private.checked_text('workflow_name', workflow_name, 200);
  v_request.task_label := gateledger_private.checked_text('task_label', task_label, 200);
  -- Kept untrimmed, since a preview may be a diff.
  perform gateledger_private.checked_integer('The length of preview', length(preview), 0, 100000);
  v_request.preview := preview;
  v_request.summary := gateledger_private.checked_text('summary', summary, 20000);
  v_request.risk_level :=
    gateledger_private.checked_choice('risk_level', risk_level, array['low', 'medium', 'high', 'critical']);
  v_request.expires_in := gateledger_private.checked_integer('expires_in', expires_in, 1, 30 * 86400);
  v_request.idempotency_key := gateledger_private.checked_text('idempotency_key', idempotency_key, 255);

  v_request := gateledger_private.propose(v_request, tool_name, subject, payload);
  if v_request.status = 'pending_review' then
    v_request.thread_id := 'THR-' || upper(gateledger_private.random_hex(8));
    v_request.revision_id := 'original';
  end if;

  -- A concurrent retry waits here for the first attempt to commit, and then finds its row.
  v_request.id := gateledger_private.insert_request(v_request);

  if v_request.id is null then
    v_request := gateledger_private.replayed_request(v_request);
    return gateledger_private.decision_of(v_request) || '{"replayed": true}';
  elsif v_request.thread_id is not null then
    v_thread := gateledger_private.open_thread(v_request);
  end if;
  return gateledger_private.answer_json(v_request, v_thread, null) || '{"replayed": false}';
end
$$;

comment on function gateledger.request_decision is
  'Asks whether a tool may run. Policy answers allow or reject, or opens a review thread and answers pending_review.

  task_id: The caller''s own name for the task. It may be reused.
  tool_name: The tool that would run.
  subject: One line that tells a reviewer what this is.
  payload: The exact arguments of the call.
  workflow_name: A label for reviewers and webhooks.
  task_label: A label for reviewers and webhooks.
  preview: What the call would produce, such as a message or a diff.
  summary: Why the agent wants to make the call.
  risk_level: low, medium, high or critical. It orders the inbox, and never changes policy''s answer.
  expires_in: Seconds until an undecided thread expires, at most 30 days.
  idempotency_key: Makes a retry safe: the same content gives the same request''s current state.
  returns: The decision, as get_decision gives it, and replayed, which is true for a repeat under an idempotency
    key.';
