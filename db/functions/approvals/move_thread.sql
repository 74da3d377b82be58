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
    insert into gateledger_private.task_events (principal, task_id, thread_id, source, event_type, event_summary)
    values (thread.principal, thread.task_id, thread.id, 'gate', 'thread.' || state, why);
  end if;

  perform pg_notify('gateledger_threads', thread.id);
  return v_thread;
end
$$;

comment on function gateledger_private.move_thread is
  'Stores a locked thread as it is given, in a new state, and wakes whoever waits on it.';
