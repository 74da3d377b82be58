-- A request that repeats another: a retry under its idempotency key, or a call that rejoins its thread.

create or replace function gateledger_private.replayed_request(draft gateledger_private.approval_requests)
returns gateledger_private.approval_requests
language plpgsql volatile
as $$
declare
  v_first gateledger_private.approval_requests;
  v_content jsonb := gateledger_private.request_content(draft);
  v_is_same boolean;
begin
  select * into strict v_first from gateledger_private.approval_requests r
  where r.principal = draft.principal and r.idempotency_key = draft.idempotency_key for key share;

  if v_first.erasure_id is not null then
    -- Nothing is left to compare, and a conflict would tell the caller to send it again under a new key.
    return v_first;
  elsif v_first.replay_digest is null then
    v_is_same := gateledger_private.request_content(v_first) = v_content;
  else
    v_is_same := v_first.replay_digest = gateledger_private.keyed_digest(v_content);
  end if;
  if not v_is_same then
    perform gateledger_private.fail('idempotency_conflict',
      format('The idempotency key %s was used for a request with other content.',
        gateledger_private.quoted(draft.idempotency_key)),
      'Use a new key for a new request.');
  end if;

  -- "allow" needs no token, so nothing would stop the caller from running the old call on a revision's permission.
  if exists (
    select from gateledger_private.review_threads t join gateledger_private.approval_requests r on r.id = t.request_id
    where t.id = v_first.thread_id and t.state = 'allow'
      and not gateledger_private.is_same_call(r, draft.tool_name, draft.payload)
  ) then
    perform gateledger_private.fail('stale_revision',
      format('This request was replaced by a revision on %s, and only that revision was allowed.', v_first.thread_id),
      'Do not run this call. Poll the thread, or make a new request.');
  end if;
  return v_first;
end
$$;

comment on function gateledger_private.replayed_request is 'The stored request that a true one repeats.';

create or replace function gateledger_private.replayed_decision(asked gateledger_private.approval_requests)
returns jsonb
language plpgsql volatile
as $$
declare
  v_decision jsonb := gateledger_private.settled_decision(gateledger_private.replayed_request(asked), asked.payload)
    || '{"replayed": true}';
begin
  -- "allow" has no token that could be refused, so the status itself must stop the caller.
  if v_decision @> '{"status": "allow", "next_action": "stop"}' then
    return v_decision || '{"status": "reject", "next_action": "replan"}';
  end if;
  return v_decision;
end
$$;

comment on function gateledger_private.replayed_decision is 'What a repeat under an idempotency key is told.';

create or replace function gateledger_private.lock_same_call(asked gateledger_private.approval_requests)
returns gateledger_private.review_threads
language plpgsql volatile
as $$
declare
  v_digest text := gateledger_private.call_digest(asked.tool_name, asked.payload);
  v_principal text;
  v_before timestamptz;
  v_thread gateledger_private.review_threads;
begin
  -- Two repeats at once take turns, so that the second finds the thread that the first opened.
  perform pg_advisory_xact_lock(hashtextextended(asked.principal || v_digest || asked.task_id, 0));

  -- A role may be repeating what its login asked: see is_own.
  foreach v_principal in array array[asked.principal, 'login:' || session_user] loop
    -- An overdue thread is locked too, since someone who answered just in time may not have committed. A thread
    -- that changes during the wait for its lock is read again.
    v_before := 'infinity';
    loop
      select * into v_thread from gateledger_private.review_threads t
      where t.call_digest = v_digest and t.principal = v_principal and t.task_id = asked.task_id
        and t.changed_at < v_before
        and (
          t.state in ('pending_review', 'changes_requested')
          or (t.approval = 'unspent' and t.approval_expires_at > clock_timestamp())
          or (t.state = 'rejected' and not t.heard and t.changed_at > clock_timestamp() - interval '1 day')
        )
        and gateledger_private.is_own(asked.principal, t.principal, t.opened_at)
      order by t.changed_at desc limit 1
      for update;
      exit when not found;
      if gateledger_private.state_at(v_thread.state, v_thread.expires_at, clock_timestamp()) <> 'expired' then
        return v_thread;
      end if;
      v_before := v_thread.changed_at;
    end loop;
    exit when not starts_with(asked.principal, 'role:');
  end loop;
  return null;
end
$$;

comment on function gateledger_private.lock_same_call is
  'Locks the thread that a repeat of this call would rejoin: open, approved and unspent, or rejected and unheard.';

create or replace function gateledger_private.rejoined_decision(
  thread gateledger_private.review_threads, asked gateledger_private.approval_requests, status text
)
returns jsonb
language plpgsql volatile
as $$
declare
  v_decision jsonb;
begin
  -- A retry under an idempotency key repeats its own request.
  if exists (
    select from gateledger_private.approval_requests r
    where r.principal = asked.principal and r.idempotency_key = asked.idempotency_key
  ) then
    return null;
  end if;

  -- An approved call is judged again below, without adding to itself.
  if status = 'reject' and thread.approval is distinct from 'unspent' then
    return null;
  elsif status = 'allow' and thread.state = 'pending_review' then
    -- A standing approval has answered.
    return null;
  end if;

  select gateledger_private.decision_of(r, true_payload => asked.payload) into v_decision
  from gateledger_private.approval_requests r where r.id = thread.request_id;
  -- The approval was voided or does not satisfy the policy in force, or the time ran out just now.
  if v_decision ->> 'next_action' = 'stop' then
    return null;
  end if;

  if thread.state in ('rejected', 'changes_requested') then
    perform gateledger_private.mark_heard(thread);
    return v_decision || '{"next_action": "replan"}';
  end if;
  return v_decision;
end
$$;

comment on function gateledger_private.rejoined_decision is
  'What a repeated call hears from its locked thread, or null when it is a new request after all.';
