create or replace function gateledger.review_thread(
  thread_id text, revision_id text, action text, message text default null,
  call_digest text default null, standing_for integer default null
)
returns jsonb
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_person gateledger_private.people := gateledger_private.presented_person();
  v_review gateledger_private.reviews;
  v_thread gateledger_private.review_threads;
  v_request gateledger_private.approval_requests;
  v_ruling gateledger_private.ruling;
  v_refusal record;
  v_state text;
begin
  v_review.reviewer := v_person.name;
  v_review.action := gateledger_private.checked_choice('action', action,
    array['approve', 'reject', 'request_changes', 'comment'], required => true);
  v_review.message := gateledger_private.checked_prose('message', message, 4000);
  if v_review.message is null and v_review.action in ('request_changes', 'comment') then
    perform gateledger_private.fail('invalid_argument', 'The message is blank.',
      'Say what should change, or what your comment is.');
  elsif standing_for is not null and v_review.action <> 'approve' then
    perform gateledger_private.fail('invalid_argument', 'Only an approval can stand.', 'Leave standing_for out.');
  elsif current_setting('transaction_isolation') in ('repeatable read', 'serializable') then
    perform gateledger_private.require_fresh_snapshot();
  end if;

  v_thread := gateledger_private.lock_thread(gateledger_private.checked_text('thread_id', thread_id, 200));
  perform gateledger_private.require_open(v_thread);
  v_request := gateledger_private.proposal_seen(v_thread,
    gateledger_private.checked_text('revision_id', revision_id, 200), call_digest);
  v_review.request_id := v_request.id;

  v_ruling := gateledger_private.ruling_in_force(v_request, locking => v_review.action = 'approve');
  v_refusal := gateledger_private.answer_refusal(v_thread, v_ruling, v_person.id, v_review.action);
  if v_refusal.code is not null then
    perform gateledger_private.fail(v_refusal.code, v_refusal.message, v_refusal.hint);
  elsif v_review.action = 'approve' then
    v_review := gateledger_private.as_approval(v_review, v_ruling, v_person.id, standing_for);
  end if;
  v_thread.requirements := v_ruling.requirements;
  v_thread.judged_under := coalesce(v_ruling.policy_version, 0);

  if v_review.action = 'vote' then
    return gateledger_private.record_vote(v_thread, v_request, v_review);
  end if;

  v_state := case v_review.action
    when 'approve' then 'approved'
    when 'reject' then 'rejected'
    when 'request_changes' then 'changes_requested'
  end;
  if v_state in ('approved', 'rejected') then
    v_review.decision_id := gateledger_private.record_precedent(v_request, v_state, v_review);
  end if;
  perform gateledger_private.insert_review(v_review);

  if v_state = 'approved' then
    v_thread.approval := 'unspent';
    v_thread.approval_expires_at := v_review.token_expires_at;
    v_thread.standing_until := v_review.standing_until;
    if v_ruling.charges is not null then
      perform gateledger_private.charge_budgets(v_ruling.charges, v_request.id, v_review.token_expires_at);
    end if;
  end if;
  if v_state is not null then
    v_thread := gateledger_private.move_thread(v_thread, v_state);
  end if;
  perform gateledger_private.enqueue_webhook(v_thread, 'thread.' || coalesce(v_state, 'commented'), v_review.message);

  -- No token: only the caller that asked can get that.
  return jsonb_build_object('thread_id', v_thread.id, 'revision_id', v_request.revision_id, 'status', v_thread.state,
    'decision_id', v_review.decision_id, 'approvals_missing', case v_state when 'approved' then 0 end);
end
$$;

comment on function gateledger.review_thread is
  'The signed-in person answers a thread. An approval is a vote until policy''s reviewers and approvals are satisfied.
  The last vote, or one rejection, decides the thread and lands in the ledger, under the gate tool_call.

  thread_id: The thread.
  revision_id: The revision that the person saw. The review is refused when that is no longer current.
  action: approve, reject, request_changes or comment.
  message: For the agent, at most 4,000 characters. Required to request changes or comment.
  call_digest: The digest of the call that the person saw, when one screen stood for several threads.
  standing_for: With approve, also allow this exact call from this caller for so many seconds, up to policy''s limit.
  returns: thread_id, revision_id, status, decision_id (the verdict''s row in the ledger) and, after approve,
    approvals_missing.';
