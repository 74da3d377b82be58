create or replace function gateledger_private.revise(
  caller gateledger_private.principal, task_id text, thread_id text, revision jsonb, summary text
)
returns jsonb
language plpgsql volatile
as $$
declare
  v_thread gateledger_private.review_threads;
  v_current gateledger_private.approval_requests;
  v_request gateledger_private.approval_requests;
  v_ruling gateledger_private.ruling;
begin
  perform gateledger_private.check_revision(revision);
  v_thread := gateledger_private.lock_own_thread(thread_id, caller);
  if v_thread.task_id <> task_id then
    perform gateledger_private.no_such_thread(thread_id);
  end if;
  select * into strict v_current from gateledger_private.approval_requests r where r.id = v_thread.request_id;

  -- The labels carry over. The preview and summary described the old call, so they do not.
  v_request.principal := v_current.principal;
  v_request.requested_by := v_current.requested_by;
  v_request.task_id := v_current.task_id;
  v_request.thread_id := v_current.thread_id;
  v_request.workflow_name := v_current.workflow_name;
  v_request.task_label := v_current.task_label;
  v_request.risk_level := v_current.risk_level;
  v_request.expires_in := v_current.expires_in;
  v_request.is_revision := true;
  v_request.summary := summary;
  v_request := gateledger_private.with_call(v_request, revision ->> 'tool_name', revision ->> 'subject',
    revision -> 'request_payload');
  v_request.revision_id :=
    gateledger_private.checked_text('revision_id', revision ->> 'revision_id', 200, required => true);

  perform gateledger_private.require_revisable(v_thread, v_current, v_request.revision_id,
    gateledger_private.checked_text('base_revision_id', revision ->> 'base_revision_id', 200));

  v_ruling := gateledger_private.judge(
    v_request.principal, v_request.requested_by, v_request.tool_name, v_request.payload);
  v_request := gateledger_private.propose(v_request, v_ruling);

  v_thread.request_id := gateledger_private.insert_request(v_request, v_ruling.charges);
  v_thread.call_digest := v_request.call_digest;
  v_thread.requirements := v_request.requirements;
  v_thread.judged_under := coalesce(v_request.policy_version, 0);
  v_thread.expires_at := least(v_thread.expires_at, gateledger_private.deadline_for(v_request.expires_in, v_ruling));
  v_thread := gateledger_private.move_thread(v_thread, v_request.status);
  if v_thread.state = 'pending_review' then
    perform gateledger_private.enqueue_webhook(v_thread, 'thread.revised', null, to_reviewers => true);
  end if;
  return gateledger_private.decision_of(v_request);
end
$$;

comment on function gateledger_private.revise is 'Replaces a thread''s proposal, and has policy evaluate it afresh.';
