create or replace function gateledger_private.open_thread(request gateledger_private.approval_requests)
returns gateledger_private.review_threads
language plpgsql volatile
as $$
declare
  v_most integer := coalesce(gateledger_private.policy_setting('max_open_threads', request.tool_name), 10000);
  -- An agent can shorten policy's deadline, and never extend it.
  v_seconds integer := coalesce(
    least(request.expires_in, gateledger_private.policy_setting('thread_expires_in', request.tool_name)), 86400);
  v_thread gateledger_private.review_threads;
begin
  -- Counted without a lock, so requests made at the same moment can pass the bound by their number.
  if (
    select count(*) from gateledger_private.review_threads t
    where t.principal = request.principal and t.state in ('pending_review', 'changes_requested')
      and t.expires_at > now()
  ) >= v_most then
    perform gateledger_private.fail('too_many', format('This caller has %s open threads, which is the limit.', v_most),
      'Wait for reviews, cancel some, or raise max_open_threads in the policy.');
  end if;

  insert into gateledger_private.review_threads (id, principal, task_id, request_id, state, expires_at)
  values (request.thread_id, request.principal, request.task_id, request.id, 'pending_review',
    clock_timestamp() + make_interval(secs => v_seconds))
  returning * into v_thread;
  perform gateledger_private.enqueue_webhook(v_thread, 'thread.opened', null, to_reviewers => true);
  return v_thread;
end
$$;

comment on function gateledger_private.open_thread is 'Opens the review of a stored request.';
