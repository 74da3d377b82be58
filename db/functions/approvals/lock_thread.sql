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
