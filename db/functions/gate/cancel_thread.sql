-- How an agent ends a thread of its own.

create or replace function gateledger.acknowledge_decision(thread_id text)
returns jsonb
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_caller gateledger_private.principal := gateledger_private.requester();
  v_thread gateledger_private.review_threads :=
    gateledger_private.lock_own_thread(gateledger_private.checked_text('thread_id', thread_id, 200), v_caller);
begin
  perform gateledger_private.mark_heard(v_thread);
  return gateledger.get_decision(v_thread.id);
end
$$;

comment on function gateledger.acknowledge_decision is
  'Says that a poll brought the caller a rejection or a request for changes, so that a rejoin asks afresh instead of
  hearing it again. A request for changes thereby ends its thread. Other threads stay as they are.

  thread_id: The thread.
  returns: The decision, as get_decision gives it.';

create or replace function gateledger.cancel_thread(thread_id text)
returns jsonb
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_caller gateledger_private.principal := gateledger_private.requester();
  v_thread gateledger_private.review_threads :=
    gateledger_private.lock_own_thread(gateledger_private.checked_text('thread_id', thread_id, 200), v_caller);
begin
  if v_thread.state <> 'cancelled' then
    perform gateledger_private.require_open(v_thread);
    perform gateledger_private.move_thread(v_thread, 'cancelled');
  end if;
  return gateledger.get_decision(v_thread.id);
end
$$;

comment on function gateledger.cancel_thread is
  'Withdraws one of the caller''s open threads, and returns its decision. It is safe to repeat.

  thread_id: The thread.
  returns: The decision, as get_decision gives it.';
