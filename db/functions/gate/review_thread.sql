-- A person's answer.

create or replace function gateledger_private.as_approval(
  review gateledger_private.reviews, ruling gateledger_private.ruling, person_id bigint, standing_for integer
)
returns gateledger_private.reviews
language plpgsql volatile
as $$
declare
  v_most integer;
begin
  if standing_for is not null then
    v_most := gateledger_private.standing_on_offer(ruling, gateledger_private.person_groups(person_id));
    if v_most is null then
      perform gateledger_private.fail('forbidden', 'This call cannot have a standing approval from you.',
        'Its tool needs standing_for in the policy, no budget may hold it, and your approval alone must be enough.');
    end if;
    review.standing_until := clock_timestamp()
      + make_interval(secs => gateledger_private.checked_integer('standing_for', standing_for, 1, v_most));
  end if;

  if ruling.requirements is not null then
    if gateledger_private.approvals_missing(review.request_id, ruling.requirements, review.reviewer) > 0 then
      review.action := 'vote';
      return review;
    end if;
    review.approvers := nullif(
      gateledger_private.voters(review.request_id, ruling.requirements, review.reviewer), array[review.reviewer]);
  end if;

  review.token_epoch := gateledger_private.new_approvals_epoch();
  review.token_expires_at := clock_timestamp() + make_interval(secs => coalesce(ruling.token_expires_in, 3600));
  return review;
end
$$;

comment on function gateledger_private.as_approval is
  'What a person''s approval is stored as: a vote while others are needed, and otherwise the approval, with its token.';

create or replace function gateledger_private.insert_review(draft gateledger_private.reviews)
returns void
language plpgsql volatile
as $$
begin
  insert into gateledger_private.reviews (
    request_id, action, message, reviewer, decision_id, token_epoch, token_expires_at, approvers, standing_until,
    standing_scope, standing_likes
  ) values (
    draft.request_id, draft.action, draft.message, draft.reviewer, draft.decision_id, draft.token_epoch,
    draft.token_expires_at, draft.approvers, draft.standing_until, draft.standing_scope, draft.standing_likes
  );
end
$$;

comment on function gateledger_private.insert_review is 'Stores what a person did, on a thread that is locked.';

create or replace function gateledger_private.record_vote(
  thread gateledger_private.review_threads, request gateledger_private.approval_requests,
  vote gateledger_private.reviews
)
returns jsonb
language plpgsql volatile
as $$
begin
  -- A second vote by the same person changes no count, and is not stored.
  if array(select gateledger_private.tally(request.id, thread.requirements, vote.reviewer))
    <> array(select gateledger_private.tally(request.id, thread.requirements))
  then
    perform gateledger_private.insert_review(vote);
    -- Above read committed, this is what fails a voter whose snapshot has missed the vote.
    update gateledger_private.review_threads t
    set requirements = thread.requirements, judged_under = thread.judged_under
    where t.id = thread.id;
  end if;
  return jsonb_build_object('thread_id', thread.id, 'revision_id', request.revision_id, 'status', thread.state,
    'decision_id', null, 'approvals_missing', gateledger_private.approvals_missing(request.id, thread.requirements));
end
$$;

comment on function gateledger_private.record_vote is
  'Stores an approval that leaves its locked thread open, and says what is still missing.';

create or replace function gateledger_private.record_precedent(
  thread gateledger_private.review_threads, request gateledger_private.approval_requests, verdict text,
  review gateledger_private.reviews
)
returns bigint
language plpgsql volatile
as $$
declare
  v_now timestamptz := clock_timestamp();
  v_draft gateledger_private.gate_decisions;
begin
  -- Each value was checked when it was given, so the row is written out instead of drafted from an entry.
  v_draft.payload := jsonb_build_object(
    'thread', request.thread_id,
    'revision', request.revision_id,
    'tool', request.tool_name,
    'decision', verdict,
    'decided_at', gateledger_private.utc(v_now),
    'reviewer', review.reviewer,
    'message', review.message
  ) || jsonb_strip_nulls(jsonb_build_object(
    'approvers', review.approvers, 'standing_until', gateledger_private.utc(review.standing_until),
    'standing_scope', review.standing_scope
  ));
  v_draft.gate := 'tool_call';
  v_draft.surface := gateledger.normalize_surface(request.tool_name);
  v_draft.decided_at := (v_now at time zone 'UTC')::date;
  v_draft.decision := verdict;
  v_draft.title := request.tool_name;
  v_draft.principal := 'person:' || review.reviewer;
  v_draft.recorded_by := review.reviewer;
  v_draft.recorded_via := 'sql';
  v_draft.owner := thread.owner;
  v_draft.requirements := case when thread.owner is not null then thread.requirements end;
  if verdict = 'withdrawn' then
    select v.decision_id into v_draft.corrects_id from gateledger_private.reviews v
    where v.request_id = request.id and v.action = 'approve';
  end if;
  return gateledger_private.insert_decision(v_draft);
end
$$;

comment on function gateledger_private.record_precedent is
  'Puts a person''s verdict in the ledger. It names the thread and the tool, and says nothing else of the call. A
  withdrawal corrects its approval.';

create or replace function gateledger.review_thread(
  thread_id text, revision_id text, action text, message text default null,
  call_digest text default null, standing_for integer default null, standing_scope text default null,
  like_digest text default null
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
  v_review.standing_scope :=
    nullif(gateledger_private.checked_choice('standing_scope', standing_scope, '{call,task,project}'), 'call');
  if v_review.message is null and v_review.action in ('request_changes', 'comment') then
    perform gateledger_private.fail('invalid_argument', 'The message is blank.',
      'Say what should change, or what your comment is.');
  elsif standing_for is not null and v_review.action <> 'approve' then
    perform gateledger_private.fail('invalid_argument', 'Only an approval can stand.', 'Leave standing_for out.');
  elsif standing_for is null and v_review.standing_scope is not null then
    perform gateledger_private.fail('invalid_argument', 'standing_scope needs standing_for.',
      'Say for how many seconds calls like this one are allowed.');
  elsif current_setting('transaction_isolation') in ('repeatable read', 'serializable') then
    perform gateledger_private.require_fresh_snapshot();
  end if;

  v_thread := gateledger_private.lock_seen_thread(gateledger_private.checked_text('thread_id', thread_id, 200));
  perform gateledger_private.require_open(v_thread);
  v_request := gateledger_private.proposal_seen(v_thread,
    gateledger_private.checked_text('revision_id', revision_id, 200), call_digest);
  v_review.request_id := v_request.id;

  v_ruling := gateledger_private.ruling_in_force(v_request, locking => v_review.action = 'approve');
  v_refusal := gateledger_private.answer_refusal(v_thread, v_ruling, v_person, v_review.action);
  if v_refusal.code is not null then
    perform gateledger_private.fail(v_refusal.code, v_refusal.message, v_refusal.hint);
  elsif v_review.action = 'approve' then
    v_review := gateledger_private.as_approval(v_review, v_ruling, v_person.id, standing_for);
  end if;
  if v_review.standing_scope is not null then
    v_review.standing_likes :=
      gateledger_private.granted_likes(v_request, v_ruling, v_review.standing_scope, like_digest);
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
    v_review.decision_id := gateledger_private.record_precedent(v_thread, v_request, v_state, v_review);
  end if;
  perform gateledger_private.insert_review(v_review);
  if v_review.standing_scope is not null or v_state = 'rejected' then
    perform gateledger_private.record_like_verdict(v_request, v_ruling, v_review);
  end if;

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
  standing_scope: call, the default, or task or project, to allow calls like this one there. options.like of
    get_review says what that would cover.
  like_digest: The digest in the options.like that the person saw. A wider scope is refused if its like has changed
    since, and needs this once the policy is not the one that sent the call to review.
  returns: thread_id, revision_id, status, decision_id (the verdict''s row in the ledger) and, after approve,
    approvals_missing.';
