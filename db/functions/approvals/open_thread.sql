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
    open_offset
  ) values (
    request.thread_id, request.principal, request.task_id, request.id, 'pending_review',
    gateledger_private.deadline_for(request.expires_in, ruling), request.call_digest, request.risk_level,
    request.requirements, coalesce(request.policy_version, 0), v_offset
  )
  returning * into v_thread;
  perform gateledger_private.enqueue_webhook(v_thread, 'thread.opened', null, to_reviewers => true);
  return v_thread;
end
$$;

comment on function gateledger_private.open_thread is 'Opens the review of a stored request.';
