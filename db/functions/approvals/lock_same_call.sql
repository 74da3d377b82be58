create or replace function gateledger_private.lock_same_call(asked gateledger_private.approval_requests)
returns gateledger_private.review_threads
language plpgsql volatile
as $$
declare
  v_digest text := gateledger_private.call_digest(asked.tool_name, asked.payload);
  v_thread gateledger_private.review_threads;
begin
  -- Two repeats at once take turns, so that the second finds the thread that the first opened.
  perform pg_advisory_xact_lock(hashtextextended(asked.principal || v_digest || asked.task_id, 0));

  -- A thread that changes during the wait for its lock is tested again.
  select * into v_thread from gateledger_private.review_threads t
  where t.call_digest = v_digest and t.principal = asked.principal and t.task_id = asked.task_id
    and (
      (t.state in ('pending_review', 'changes_requested') and t.expires_at > clock_timestamp())
      or (t.approval = 'unspent' and t.approval_expires_at > clock_timestamp())
      or (t.state = 'rejected' and not t.heard and t.changed_at > clock_timestamp() - interval '1 day')
    )
  order by t.changed_at desc limit 1
  for update;
  return v_thread;
end
$$;

comment on function gateledger_private.lock_same_call is
  'Locks the thread that a repeat of this call would rejoin: open, approved and unspent, or rejected and unheard.';
