create or replace function gateledger_private.decision_of(
  request gateledger_private.approval_requests, moment timestamptz default statement_timestamp(),
  true_payload jsonb default null
)
returns jsonb
language plpgsql stable
as $$
declare
  v_request gateledger_private.approval_requests := request;
  v_thread gateledger_private.review_threads;
  v_review gateledger_private.reviews;
  v_comments text[];
begin
  if request.thread_id is not null then
    select * into strict v_thread from gateledger_private.review_threads t where t.id = request.thread_id;
    v_thread.state := gateledger_private.state_at(v_thread.state, v_thread.expires_at, moment);
    if v_thread.request_id is distinct from request.id then
      select * into strict v_request from gateledger_private.approval_requests r
      where r.id = v_thread.request_id and r.thread_id = v_thread.id;
    end if;
    -- A later comment does not hide the feedback that the agent must act on. Votes are between reviewers.
    select * into v_review from gateledger_private.reviews v
    where v.request_id = v_request.id and v.action not in ('vote', 'withdraw')
    order by v.action = 'comment', v.id desc limit 1;
  end if;

  if v_thread.approval = 'withdrawn' then
    select v.message into v_review.message from gateledger_private.reviews v
    where v.request_id = v_request.id and v.action = 'withdraw';
  elsif v_review.action = 'request_changes' then
    select array_agg(latest.message order by latest.id) into v_comments from (
      select v.id, v.message from gateledger_private.reviews v
      where v.request_id = v_request.id and v.id > v_review.id and v.action = 'comment' order by v.id desc limit 10
    ) latest;
  end if;
  -- The payload of one revision says nothing of another.
  return gateledger_private.answer_json(v_request, v_thread, v_review,
      case when v_request.id = request.id then true_payload end)
    || case when v_comments is null then '{}' else jsonb_build_object('comments', v_comments) end;
end
$$;

comment on function gateledger_private.decision_of is
  'Where a request stands. On a thread, that is the answer to its latest revision.';
