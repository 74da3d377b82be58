create or replace function gateledger_private.decision_of(request gateledger_private.approval_requests)
returns jsonb
language plpgsql stable
as $$
declare
  v_request gateledger_private.approval_requests := request;
  v_thread gateledger_private.review_threads;
  v_review gateledger_private.reviews;
  v_state text := request.status;
  v_refusal text;
  v_decision jsonb;
begin
  if request.thread_id is not null then
    select * into strict v_thread from gateledger_private.review_threads t where t.id = request.thread_id;
    select * into strict v_request from gateledger_private.approval_requests r where r.id = v_thread.request_id;
    -- A later comment does not hide the feedback that the agent must act on.
    select * into v_review from gateledger_private.reviews v
    where v.request_id = v_request.id order by v.action = 'comment', v.id desc limit 1;

    v_state := gateledger_private.state_at(v_thread.state, v_thread.expires_at, statement_timestamp());
    if v_state = 'approved' then
      v_refusal := gateledger_private.token_refusal(v_review, statement_timestamp());
    end if;
  end if;

  v_decision := jsonb_build_object(
    'status', gateledger_private.status_of(v_state),
    'next_action', case
      when v_refusal is not null or v_state in ('expired', 'cancelled') then 'stop'
      when v_state in ('allow', 'approved') then 'execute'
      when v_state in ('reject', 'rejected') then 'replan'
      when v_state = 'pending_review' then 'wait'
      when v_state = 'changes_requested' then 'revise'
    end,
    'task_id', v_request.task_id,
    'thread_id', v_request.thread_id,
    'revision_id', v_request.revision_id,
    'tool_name', v_request.tool_name,
    'reason', case v_state
      when 'approved' then coalesce(gateledger_private.refusal_text(v_refusal), 'A reviewer approved it.')
      when 'rejected' then 'A reviewer rejected it.'
      when 'changes_requested' then 'A reviewer asked for changes.'
      when 'expired' then 'The thread expired before it was decided.'
      when 'cancelled' then 'The thread was cancelled.'
      else v_request.reason
    end,
    'policy_version', v_request.policy_version,
    'message', v_review.message,
    'expires_at', gateledger_private.utc(coalesce(v_review.token_expires_at, v_thread.expires_at))
  );

  if v_state = 'approved' and v_refusal is null then
    return v_decision || jsonb_build_object('approval_token', gateledger_private.approval_token(v_review, v_request));
  end if;
  return v_decision;
end
$$;

comment on function gateledger_private.decision_of is 'Where a request stands now. On a thread, that is the answer to its latest revision.';
