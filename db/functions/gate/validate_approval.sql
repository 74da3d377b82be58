-- Spending a token.

create or replace function gateledger_private.presentation_refusal(
  review gateledger_private.reviews, request gateledger_private.approval_requests,
  signature text, task_id text, tool_name text, payload jsonb
)
returns text
language plpgsql stable
as $$
begin
  return case
    -- Digests are compared, so that the time taken says nothing of the token.
    when gateledger_private.secret_digest(signature)
      <> gateledger_private.secret_digest(gateledger_private.approval_token(review, request)) then 'invalid_token'
    when request.task_id <> task_id then 'wrong_task'
    when payload is null and request.withheld is not null then 'payload_required'
    when payload is null then null
    when not gateledger_private.is_same_call(request, coalesce(tool_name, request.tool_name), payload) then
      'call_mismatch'
  end;
end
$$;

comment on function gateledger_private.presentation_refusal is
  'Why a token is not this approval''s, or not for this task and call. Null when it is.';

create or replace function gateledger_private.spend(
  review gateledger_private.reviews, request gateledger_private.approval_requests,
  tool_name text, payload_digest text, attempt_digest text
)
returns void
language plpgsql volatile
as $$
begin
  -- Whatever became of the thread's lock, the unique index admits one spend.
  insert into gateledger_private.token_uses
    (principal, owner, task_id, review_id, tool_name, payload_sha256, attempt_digest)
  values (request.principal, request.owner, request.task_id, review.id, spend.tool_name, payload_digest,
    spend.attempt_digest);
  update gateledger_private.review_threads t set approval = 'spent' where t.id = request.thread_id;
end
$$;

comment on function gateledger_private.spend is 'Records the one use of an approval, whose thread is locked.';

create or replace function gateledger_private.is_repeated_attempt(
  review gateledger_private.reviews, attempt_digest text
)
returns boolean
language plpgsql volatile
as $$
begin
  return review.token_epoch = any (gateledger_private.live_epochs()) and exists (
    select from gateledger_private.token_uses u
    where u.review_id = review.id and u.refusal is null and u.attempt_digest = is_repeated_attempt.attempt_digest
      and u.created_at > clock_timestamp() - interval '60 seconds'
  );
end
$$;

comment on function gateledger_private.is_repeated_attempt is
  'Whether this very attempt spent the approval in the last minute, and tokens were not voided since.';

create or replace function gateledger.validate_approval(
  task_id text, signature text, tool_name text default null, payload jsonb default null, attempt_id text default null
)
returns jsonb
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_caller gateledger_private.principal := gateledger_private.current_requester();
  v_task_id text := gateledger_private.checked_text('task_id', task_id, 200, required => true);
  v_tool text := gateledger_private.checked_text('tool_name', tool_name, 200, required => tool_name is not null);
  -- As in a request, a tool without a payload is a call with no arguments.
  v_payload jsonb :=
    case
      when tool_name is not null or payload is not null then gateledger_private.checked_payload('payload', payload)
    end;
  v_attempt_id text := gateledger_private.checked_text('attempt_id', attempt_id, 200);
  v_review_id bigint := substring(left(signature, 23) from '^gla_([0-9]+)_')::bigint;
  v_review gateledger_private.reviews;
  v_request gateledger_private.approval_requests;
  v_thread gateledger_private.review_threads;
  v_attempt text;
  v_refusal text;
  v_pause text;
begin
  -- A spend that a crash forgot could be made again.
  perform gateledger_private.commit_durably();

  select * into v_review from gateledger_private.reviews v where v.id = v_review_id and v.action = 'approve';

  -- Spends, a withdrawal, an erasure and the sweep take turns here. The request and the clock are read after the wait.
  select t.* into v_thread
  from gateledger_private.approval_requests r join gateledger_private.review_threads t on t.id = r.thread_id
  where r.id = v_review.request_id and gateledger_private.is_own(v_caller.id, r.principal, t.opened_at)
  for update of t;
  select * into v_request from gateledger_private.approval_requests r
  where r.id = v_review.request_id and r.thread_id = v_thread.id;

  v_refusal := gateledger_private.token_refusal(v_review, v_request, v_thread, clock_timestamp());
  if v_request.id is null then
    v_refusal := 'invalid_token';
  -- The secret that signed a voided token may be gone, as an erased one's call is. It is refused either way.
  elsif v_refusal is distinct from 'voided' and v_refusal is distinct from 'erased' then
    v_refusal := coalesce(
      gateledger_private.presentation_refusal(v_review, v_request, signature, v_task_id, v_tool, v_payload), v_refusal);
  end if;
  if v_refusal is null then
    v_refusal := gateledger_private.policy_refusal(v_request, v_thread, v_payload, locking => true);
    -- The token may have run out during the wait for a budget.
    v_refusal := case when v_review.token_expires_at <= clock_timestamp() then 'expired' else v_refusal end;
  end if;

  if v_attempt_id is not null then
    v_attempt := gateledger_private.keyed_digest(jsonb_build_array('attempt', v_review.id, v_attempt_id));
  end if;
  -- After every wait for a lock. A token that is wrong anyway keeps its own reason.
  v_pause := gateledger_private.pause_reason(v_caller.id, v_task_id);
  if v_pause is not null then
    v_refusal := coalesce(v_refusal, 'paused');
  elsif v_refusal is null then
    perform gateledger_private.spend(v_review, v_request, v_tool,
      case when v_payload is not null then gateledger_private.payload_digest(v_request) end, v_attempt);
  elsif v_refusal = 'already_used' and gateledger_private.is_repeated_attempt(v_review, v_attempt) then
    v_refusal := null;
  end if;
  if v_refusal is null then
    return jsonb_build_object('valid', true, 'tool_name', v_request.tool_name,
      'payload', case when v_request.withheld is null then v_request.payload else v_payload end,
      'thread_id', v_request.thread_id, 'revision_id', v_request.revision_id);
  end if;

  -- People bound the number of spends, and only the quota bounds that of refusals.
  perform gateledger_private.require_quota(v_caller);
  -- Policy has not seen what was presented. So its digest is keyed, and a token given in the wrong place is left out.
  insert into gateledger_private.token_uses (principal, owner, task_id, review_id, refusal, tool_name, payload_sha256)
  values (v_caller.id, v_caller.owner, gateledger_private.without_credentials(v_task_id, '[redacted]'),
    case when v_refusal <> 'invalid_token' then v_review.id end, v_refusal,
    gateledger_private.without_credentials(v_tool, '[redacted]'),
    case when v_payload is not null and v_refusal <> 'erased'
      then gateledger_private.call_digest(v_tool, v_payload)
    end);
  return jsonb_build_object('valid', false, 'reason', v_refusal,
      'message', concat_ws(' ', v_pause, gateledger_private.refusal_text(v_refusal)))
    || case when v_pause is null then '{}' else '{"next_action": "stop", "paused": true}'::jsonb end;
end
$$;

comment on function gateledger.validate_approval is
  'Spends an approval token, once, if the policy in force still permits its call. Run the call only if "valid" is true,
  and only after committing. A refusal is recorded, and does not spend the token.

  task_id: The task that the approval belongs to.
  signature: The approval token.
  tool_name: The tool that is about to run.
  payload: Its exact arguments. With neither this nor tool_name, run only the call that is returned. A call
    with redacted values needs it.
  attempt_id: Random text, made for this one attempt and never stored. For 60 seconds a repeat with it gets the same
    valid answer, so that a lost reply does not waste the approval.
  returns: valid. When true, also tool_name, payload, thread_id and revision_id. When false, reason and message,
    and during a pause also paused and next_action, which is stop.';

create or replace function gateledger.require_approval(task_id text, signature text, tool_name text, payload jsonb)
returns jsonb
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_outcome jsonb;
begin
  if tool_name is null or payload is null then
    perform gateledger_private.fail('invalid_argument', 'tool_name and payload are required.',
      'Give the call that is about to run.');
  end if;

  v_outcome := gateledger.validate_approval(task_id, signature, tool_name, payload);
  if v_outcome -> 'valid' is distinct from 'true' then
    perform gateledger_private.fail('approval_refused',
      format('%s (%s)', v_outcome ->> 'message', v_outcome ->> 'reason'), 'Do not run the call.');
  end if;
  return v_outcome;
end
$$;

comment on function gateledger.require_approval is
  'Spends an approval token or raises, so that a refusal cannot be ignored. Call it in the transaction of the
  change that it permits: both commit, or neither does.

  task_id: The task that the approval belongs to.
  signature: The approval token.
  tool_name: The tool that is about to run.
  payload: Its exact arguments.
  returns: What validate_approval gives for a valid token.';
