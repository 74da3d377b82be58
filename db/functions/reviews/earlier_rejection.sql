create or replace function gateledger_private.earlier_rejection(thread gateledger_private.review_threads)
returns jsonb
language plpgsql stable
as $$
begin
  return (
    select jsonb_build_object(
      'thread_id', t.id, 'by', v.reviewer, 'message', v.message, 'at', gateledger_private.utc(v.created_at)
    )
    from gateledger_private.review_threads t
    join gateledger_private.reviews v on v.request_id = t.request_id and v.action = 'reject'
    where t.call_digest = thread.call_digest and t.state = 'rejected' and t.id <> thread.id
      and (thread.state in ('pending_review', 'changes_requested') or t.changed_at < thread.changed_at)
    order by t.changed_at desc limit 1
  );
end
$$;

comment on function gateledger_private.earlier_rejection is
  'The last time that a person rejected this same call, from any caller, before this thread closed. Null if never.';
