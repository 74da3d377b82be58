-- What an agent is told of its request.

create or replace function gateledger_private.policy_answer(request gateledger_private.approval_requests)
returns jsonb
language plpgsql stable
as $$
declare
  v_answer jsonb := jsonb_build_object(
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
begin
  if request.standing_review_id is null then
    return v_answer;
  end if;
  return v_answer || jsonb_build_object('standing', true,
    'message', (select v.message from gateledger_private.reviews v where v.id = request.standing_review_id));
end
$$;

comment on function gateledger_private.policy_answer is
  'The decision that an agent is told when policy has spoken, and nothing has happened since.';

create or replace function gateledger_private.answer_json(
  request gateledger_private.approval_requests, thread gateledger_private.review_threads,
  review gateledger_private.reviews, true_payload jsonb default null
)
returns jsonb
language plpgsql stable
as $$
declare
  -- "allow" needs no token, so it is only ever read from the sealed request.
  v_state text := coalesce(nullif(thread.state, 'allow'), request.status);
  v_refusal text := case v_state
    when 'approved' then gateledger_private.token_refusal(review, request, thread, statement_timestamp())
  end;
  v_decision jsonb := gateledger_private.policy_answer(request);
begin
  if request.erasure_id is not null then
    -- "allow" has no token that could be refused, so the status itself must stop the caller.
    return v_decision - 'standing' || jsonb_build_object(
      'message', null, 'status', case v_state when 'allow' then 'reject' else gateledger_private.status_of(v_state) end,
      'next_action', 'stop', 'reason', gateledger_private.refusal_text('erased'), 'erased', true);
  end if;
  if v_state in ('allow', 'approved') and v_refusal is null then
    v_refusal := gateledger_private.policy_refusal(request, thread, true_payload);
  end if;
  if v_refusal is not null then
    v_decision := v_decision - '{standing,message}'::text[];
  end if;

  v_decision := v_decision || jsonb_build_object(
    'status', gateledger_private.status_of(v_state),
    'next_action', case
      when v_refusal is not null or v_state in ('expired', 'cancelled') then 'stop'
      when v_state in ('allow', 'approved') then 'execute'
      when v_state in ('reject', 'rejected') then 'replan'
      when v_state = 'pending_review' then 'wait'
      when v_state = 'changes_requested' then 'revise'
    end,
    'reason', coalesce(gateledger_private.refusal_text(v_refusal), case v_state
      when 'approved' then 'A reviewer approved it.'
      when 'rejected' then 'A reviewer rejected it.'
      when 'changes_requested' then 'A reviewer asked for changes.'
      when 'expired' then 'The thread expired before it was decided.'
      when 'cancelled' then 'The thread was cancelled.'
      else v_decision ->> 'reason'
    end),
    'message', case when v_decision ? 'standing' then v_decision ->> 'message' else review.message end,
    'expires_at', gateledger_private.utc(coalesce(review.token_expires_at, thread.expires_at))
  );

  if v_state = 'approved' and v_refusal is null then
    return v_decision || jsonb_build_object('approval_token', gateledger_private.approval_token(review, request));
  end if;
  return v_decision;
end
$$;

comment on function gateledger_private.answer_json is
  'The decision that an agent is told, from a proposal and its thread and review, if it has them. It offers
  nothing that the policy in force refuses.';

create or replace function gateledger_private.decision_of(
  request gateledger_private.approval_requests, moment timestamptz default statement_timestamp(),
  true_payload jsonb default null
)
returns jsonb
language plpgsql stable
as $$
declare
  v_request gateledger_private.approval_requests := request;
  v_thread gateledger_private.review_threads;
  v_review gateledger_private.reviews;
  v_comments text[];
begin
  if request.thread_id is not null then
    select * into strict v_thread from gateledger_private.review_threads t where t.id = request.thread_id;
    v_thread.state := gateledger_private.state_at(v_thread.state, v_thread.expires_at, moment);
    if v_thread.request_id is distinct from request.id then
      select * into strict v_request from gateledger_private.approval_requests r
      where r.id = v_thread.request_id and r.thread_id = v_thread.id;
    end if;
    -- A later comment does not hide the feedback that the agent must act on. Votes are between reviewers.
    select * into v_review from gateledger_private.reviews v
    where v.request_id = v_request.id and v.action not in ('vote', 'withdraw')
    order by v.action = 'comment', v.id desc limit 1;
  end if;

  if v_thread.approval = 'withdrawn' then
    select v.message into v_review.message from gateledger_private.reviews v
    where v.request_id = v_request.id and v.action = 'withdraw';
  elsif v_review.action = 'request_changes' then
    select array_agg(latest.message order by latest.id) into v_comments from (
      select v.id, v.message from gateledger_private.reviews v
      where v.request_id = v_request.id and v.id > v_review.id and v.action = 'comment' order by v.id desc limit 10
    ) latest;
  end if;
  -- The payload of one revision says nothing of another.
  return gateledger_private.answer_json(v_request, v_thread, v_review,
      case when v_request.id = request.id then true_payload end)
    || case when v_comments is null then '{}' else jsonb_build_object('comments', v_comments) end;
end
$$;

comment on function gateledger_private.decision_of is
  'Where a request stands. On a thread, that is the answer to its latest revision.';

create or replace function gateledger_private.settled_decision(
  request gateledger_private.approval_requests, true_payload jsonb default null
)
returns jsonb
-- Volatile, so that it sees what was committed while it waited.
language plpgsql volatile
as $$
begin
  if request.thread_id is not null and current_setting('transaction_read_only')::boolean then
    -- It cannot wait for a lock, so it gives a slow commit a minute, unless a sweep has recorded the expiry.
    return gateledger_private.decision_of(request, statement_timestamp() - interval '1 minute', true_payload);
  elsif request.thread_id is not null then
    -- Someone who answered just in time may not have committed. Whoever locks it later finds it expired.
    perform from gateledger_private.review_threads t
    where t.id = request.thread_id
      and t.state <> gateledger_private.state_at(t.state, t.expires_at, statement_timestamp())
    for share;
  end if;
  return gateledger_private.decision_of(request, true_payload => true_payload);
end
$$;

comment on function gateledger_private.settled_decision is
  'Where a request stands, never saying "expired" of a thread that may yet turn out to be answered.';

create or replace function gateledger.get_decision(thread_id text default null, task_id text default null)
returns jsonb
language plpgsql stable security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_caller gateledger_private.principal := gateledger_private.requester();
  v_thread_id text := gateledger_private.checked_text('thread_id', thread_id, 200);
  v_task_id text := gateledger_private.checked_text('task_id', task_id, 200);
  v_request gateledger_private.approval_requests;
  v_pause text;
begin
  if v_thread_id is not null then
    select * into v_request from gateledger_private.approval_requests r
    where r.thread_id = v_thread_id and r.revision_id = 'original' and (v_task_id is null or r.task_id = v_task_id)
      and gateledger_private.is_own(v_caller.id, r.principal, r.created_at);
    if not found then
      perform gateledger_private.no_such_thread(v_thread_id);
    end if;
  elsif v_task_id is not null then
    select * into v_request from gateledger_private.approval_requests r
    where r.principal = v_caller.id and r.task_id = v_task_id and not r.is_revision
    order by r.id desc limit 1;
    if not found and starts_with(v_caller.id, 'role:') then
      select * into v_request from gateledger_private.approval_requests r
      where r.principal = 'login:' || session_user and r.task_id = v_task_id and not r.is_revision
        and gateledger_private.is_own(v_caller.id, r.principal, r.created_at)
      order by r.id desc limit 1;
    end if;
    if not found then
      perform gateledger_private.fail('not_found',
        format('The task %s has no request.', gateledger_private.quoted(v_task_id)),
        'A task is seen only by the caller that made it.');
    end if;
  else
    perform gateledger_private.fail('invalid_argument', 'thread_id or task_id is required.',
      'Prefer thread_id: it names one request.');
  end if;

  v_pause := gateledger_private.pause_reason(v_caller.id, v_request.task_id);
  if v_pause is not null then
    return (gateledger_private.settled_decision(v_request) - 'approval_token')
      || jsonb_build_object('next_action', 'stop', 'paused', true, 'reason', v_pause);
  end if;
  return gateledger_private.settled_decision(v_request);
end
$$;

comment on function gateledger.get_decision is
  'Where one of the caller''s requests stands, with its token once a person has approved it.

  thread_id: The review thread.
  task_id: A task, for its latest request.
  returns: status, next_action, task_id, thread_id, revision_id, tool_name, reason, policy_version, message (the
    reviewer''s), expires_at, comments (when some followed a request for changes), standing (true when a standing
    approval allows it) and, while it can be spent, approval_token. During a pause, paused is true, next_action is
    stop, and there is no token. An erased call has erased, which is true, and says to stop.';

create or replace function gateledger_app.answered_threads(thread_ids text[])
returns text[]
language plpgsql stable security definer
set search_path = pg_catalog, pg_temp
as $$
begin
  return array(
    select t.id from gateledger_private.review_threads t
    where t.id = any (thread_ids)
      and (
        gateledger_private.state_at(t.state, t.expires_at, statement_timestamp()) <> 'pending_review'
        or exists (
          select from gateledger_private.pauses p
          where p.principal in ('', t.principal) and p.task_id in ('', t.task_id)
        )
      )
  );
end
$$;

comment on function gateledger_app.answered_threads is
  'The poll behind NOTIFY: which of a server''s waiting clients to wake, in one query.';
