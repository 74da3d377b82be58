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
