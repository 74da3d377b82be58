-- A thread's life. Every change to one locks its row first.

create or replace function gateledger_private.state_at(state text, expires_at timestamptz, moment timestamptz)
returns text
language sql immutable parallel safe
return case
  when state in ('pending_review', 'changes_requested') and expires_at <= moment then 'expired'
  else state
end;

comment on function gateledger_private.state_at is
  'A thread is expired from its deadline on, whether or not a sweep has run.';

create or replace function gateledger_private.deadline_for(expires_in integer, ruling gateledger_private.ruling)
returns timestamptz
language sql volatile
return clock_timestamp() + make_interval(secs => coalesce(least(expires_in, ruling.thread_expires_in), 86400));

comment on function gateledger_private.deadline_for is
  'When a thread opened now would expire. An agent can shorten policy''s limit, and never extend it.';

create or replace function gateledger_private.room_for_thread(principal text, most integer)
returns bigint
language plpgsql volatile
as $$
declare
  v_number bigint := nextval('gateledger_private.threads_opened');
  v_open bigint;
begin
  -- The caller has at most as many as when it last opened one, and all that anyone has opened since. So they are
  -- counted only when that could pass the limit. There is no lock: requests at one moment can pass it by their number.
  select t.open_offset + v_number into v_open from gateledger_private.review_threads t
  where t.principal = room_for_thread.principal and t.state in ('pending_review', 'changes_requested')
  order by t.opened_at desc limit 1;
  if not found then
    return 1 - v_number;
  elsif v_open between 1 and most then
    return v_open - v_number;
  end if;

  select count(*) + 1 into v_open from gateledger_private.review_threads t
  where t.principal = room_for_thread.principal and t.state in ('pending_review', 'changes_requested')
    and t.expires_at > now();
  if v_open > most then
    perform gateledger_private.fail('too_many', format('This caller has %s open threads, which is the limit.', most),
      'Wait for reviews, cancel some, or raise max_open_threads in the policy.');
  end if;
  return v_open - v_number;
end
$$;

comment on function gateledger_private.room_for_thread is
  'Refuses a caller that has the most open threads that it may. Otherwise it gives the new thread''s open_offset.';

create or replace function gateledger_private.open_thread(
  request gateledger_private.approval_requests, ruling gateledger_private.ruling
)
returns gateledger_private.review_threads
language plpgsql volatile
as $$
declare
  v_offset bigint := gateledger_private.room_for_thread(request.principal, coalesce(ruling.max_open_threads, 10000));
  v_thread gateledger_private.review_threads;
begin
  insert into gateledger_private.review_threads (
    id, principal, task_id, request_id, state, expires_at, call_digest, risk_level, requirements, judged_under,
    open_offset, owner
  ) values (
    request.thread_id, request.principal, request.task_id, request.id, 'pending_review',
    gateledger_private.deadline_for(request.expires_in, ruling), request.call_digest, request.risk_level,
    request.requirements, coalesce(request.policy_version, 0), v_offset, request.owner
  )
  returning * into v_thread;
  perform gateledger_private.enqueue_webhook(v_thread, 'thread.opened', null, to_reviewers => true);
  return v_thread;
end
$$;

comment on function gateledger_private.open_thread is 'Opens the review of a stored request.';

create or replace function gateledger_private.no_such_thread(thread_id text)
returns void
language sql stable
return gateledger_private.fail('not_found', format('There is no thread %s.', gateledger_private.quoted(thread_id)),
  'A thread is seen only by the caller that opened it, under its own task.');

comment on function gateledger_private.no_such_thread is
  'One refusal for a thread that is absent and one that is someone else''s.';

create or replace function gateledger_private.lock_thread(thread_id text)
returns gateledger_private.review_threads
language plpgsql volatile
as $$
declare
  v_thread gateledger_private.review_threads;
begin
  select * into v_thread from gateledger_private.review_threads t where t.id = thread_id collate "default" for update;
  if not found then
    perform gateledger_private.no_such_thread(thread_id);
  end if;
  -- The clock is read after the wait for the lock, so neither that nor a long transaction can outlast the deadline.
  v_thread.state := gateledger_private.state_at(v_thread.state, v_thread.expires_at, clock_timestamp());
  return v_thread;
end
$$;

comment on function gateledger_private.lock_thread is
  'Every change to a thread starts here, so racing changes take turns and each sees the last one''s result.';

create or replace function gateledger_private.lock_own_thread(thread_id text, caller gateledger_private.principal)
returns gateledger_private.review_threads
language plpgsql volatile
as $$
begin
  -- Before the lock, so that nobody can hold up a thread that is not theirs. A thread never changes hands.
  if not exists (
    select from gateledger_private.review_threads t
    where t.id = thread_id collate "default" and gateledger_private.is_own(caller.id, t.principal, t.opened_at)
  ) then
    perform gateledger_private.no_such_thread(thread_id);
  end if;
  return gateledger_private.lock_thread(thread_id);
end
$$;

comment on function gateledger_private.lock_own_thread is 'Locks a thread for the agent that opened it, and no other.';

create or replace function gateledger_private.lock_seen_thread(thread_id text)
returns gateledger_private.review_threads
language plpgsql volatile
as $$
begin
  -- Before the lock, since a wait for it would show that the thread exists.
  if not exists (
    select from gateledger_private.review_threads t
    where t.id = thread_id collate "default"
      and gateledger_private.sees(gateledger_private.current_sight(), t.owner, t.requirements)
  ) then
    perform gateledger_private.no_such_thread(thread_id);
  end if;
  return gateledger_private.lock_thread(thread_id);
end
$$;

comment on function gateledger_private.lock_seen_thread is 'Locks a thread for a person who sees it, and no other.';

create or replace function gateledger_private.require_open(thread gateledger_private.review_threads)
returns void
language plpgsql stable
as $$
begin
  if thread.state not in ('pending_review', 'changes_requested') then
    perform gateledger_private.fail('not_pending', format('The thread %s is closed: %s.', thread.id, case thread.state
      when 'allow' then 'policy allowed its revision'
      when 'reject' then 'policy rejected its revision'
      when 'expired' then 'it expired'
      else 'it was ' || thread.state
    end), 'Another call needs a new request.');
  end if;
end
$$;

comment on function gateledger_private.require_open is 'Refuses a change to a closed thread.';

create or replace function gateledger_private.move_thread(
  thread gateledger_private.review_threads, state text, why text default null
)
returns gateledger_private.review_threads
language plpgsql volatile
as $$
declare
  v_thread gateledger_private.review_threads;
begin
  update gateledger_private.review_threads t
  set state = move_thread.state, changed_at = clock_timestamp(), request_id = thread.request_id,
    expires_at = thread.expires_at, call_digest = thread.call_digest, requirements = thread.requirements,
    judged_under = thread.judged_under, approval = thread.approval, approval_expires_at = thread.approval_expires_at,
    standing_until = thread.standing_until
  where t.id = thread.id
  returning t.* into v_thread;

  if state in ('expired', 'cancelled') then
    insert into gateledger_private.task_events (principal, owner, task_id, thread_id, source, event_type, event_summary)
    values (thread.principal, thread.owner, thread.task_id, thread.id, 'gate', 'thread.' || state, why);
  end if;

  perform pg_notify('gateledger_threads', thread.id);
  return v_thread;
end
$$;

comment on function gateledger_private.move_thread is
  'Stores a locked thread as it is given, in a new state, and wakes whoever waits on it.';

create or replace function gateledger_private.mark_heard(thread gateledger_private.review_threads)
returns void
language plpgsql volatile
as $$
begin
  if thread.state = 'changes_requested' then
    perform gateledger_private.move_thread(thread, 'cancelled',
      'The agent heard the request for changes, and will make a new request if it goes on.');
  elsif thread.state = 'rejected' and not thread.heard then
    update gateledger_private.review_threads t set heard = true where t.id = thread.id;
  end if;
end
$$;

comment on function gateledger_private.mark_heard is
  'Ends a locked thread whose rejection or request for changes has reached an agent that does not revise.';
