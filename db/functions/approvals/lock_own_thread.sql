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
