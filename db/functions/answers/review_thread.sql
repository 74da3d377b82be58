create or replace function gateledger.review_thread(
  thread_id text, revision_id text, action text, message text default null
)
returns jsonb
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_reviewer text := gateledger_private.signed_in_person();
  v_action text := gateledger_private.checked_choice('action', action,
    array['approve', 'reject', 'request_changes', 'comment'], required => true);
  v_message text := gateledger_private.checked_text('message', message, 4000);
  v_state text := case v_action
    when 'approve' then 'approved'
    when 'reject' then 'rejected'
    when 'request_changes' then 'changes_requested'
  end;
  v_thread gateledger_private.review_threads := gateledger_private.lock_thread(thread_id);
  v_request gateledger_private.approval_requests;
  v_decision_id bigint;
begin
  if v_message is null and v_action in ('request_changes', 'comment') then
    perform gateledger_private.fail('invalid_argument', 'The message is blank.',
      'Say what should change, or what your comment is.');
  end if;
  perform gateledger_private.require_open(v_thread);
  select * into strict v_request from gateledger_private.approval_requests r where r.id = v_thread.request_id;

  if v_request.revision_id is distinct from revision_id then
    perform gateledger_private.fail('stale_revision',
      format('The agent has revised this request since you saw it: the current revision is %s.',
        gateledger_private.quoted(v_request.revision_id)),
      'Nothing was recorded. Read the current revision, and answer that.');
  elsif v_action = 'approve' and v_thread.state = 'changes_requested' then
    perform gateledger_private.fail('stale_revision', 'A reviewer has asked for changes to this revision.',
      'Nothing was recorded. Wait for the agent''s next revision, or reject it.');
  end if;

  if v_action in ('approve', 'reject') then
    v_decision_id := gateledger_private.record_precedent(v_request, v_state, v_reviewer, v_message);
  end if;

  insert into gateledger_private.reviews (
    request_id, action, message, reviewer, decision_id, token_epoch, token_expires_at
  )
  values (
    v_request.id, v_action, v_message, v_reviewer, v_decision_id,
    case v_action when 'approve' then gateledger_private.token_epoch() end,
    case v_action when 'approve' then
      clock_timestamp() + make_interval(
        secs => coalesce(gateledger_private.policy_setting('token_expires_in', v_request.tool_name), 3600))
    end
  );

  if v_state is not null then
    v_thread := gateledger_private.move_thread(v_thread, v_state);
  end if;
  perform gateledger_private.enqueue_webhook(v_thread, 'thread.' || coalesce(v_state, 'commented'), v_message);

  -- No token: only the caller that asked can get that.
  return jsonb_build_object('thread_id', v_thread.id, 'revision_id', v_request.revision_id, 'status', v_thread.state,
    'decision_id', v_decision_id);
end
$$;

comment on function gateledger.review_thread is
  'The signed-in person answers a thread. An approval or rejection also lands in the ledger, under the gate tool_call.

  thread_id: The thread.
  revision_id: The revision that the person saw. The review is refused when that is no longer current.
  action: approve, reject, request_changes or comment.
  message: For the agent, at most 4,000 characters. Required to request changes or comment.
  returns: thread_id, revision_id, status, and decision_id, the verdict''s row in the ledger.';
