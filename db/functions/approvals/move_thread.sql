create or replace function gateledger_private.move_thread(thread gateledger_private.review_threads, state text)
returns gateledger_private.review_threads
language plpgsql volatile
as $$
declare
  v_thread gateledger_private.review_threads;
begin
  update gateledger_private.review_threads t
  set state = move_thread.state, request_id = thread.request_id, changed_at = clock_timestamp()
  where t.id = thread.id
  returning t.* into v_thread;

  if state in ('expired', 'cancelled') then
    insert into gateledger_private.task_events (principal, task_id, thread_id, source, event_type)
    values (thread.principal, thread.task_id, thread.id, 'gate', 'thread.' || state);
  end if;

  perform pg_notify('gateledger_threads', thread.id);
  return v_thread;
end
$$;

comment on function gateledger_private.move_thread is
  'Stores a locked thread''s new state and proposal, and wakes whoever waits on it.';
