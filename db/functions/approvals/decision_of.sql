create or replace function gateledger_private.decision_of(request gateledger_private.approval_requests)
returns jsonb
language plpgsql stable
as $$
declare
  v_request gateledger_private.approval_requests := request;
  v_thread gateledger_private.review_threads;
  v_review gateledger_private.reviews;
begin
  if request.thread_id is not null then
    select * into strict v_thread from gateledger_private.review_threads t where t.id = request.thread_id;
    if v_thread.request_id <> request.id then
      select * into strict v_request from gateledger_private.approval_requests r
      where r.id = v_thread.request_id and r.thread_id = v_thread.id;
    end if;
    -- A later comment does not hide the feedback that the agent must act on.
    select * into v_review from gateledger_private.reviews v
    where v.request_id = v_request.id order by v.action = 'comment', v.id desc limit 1;
  end if;
  return gateledger_private.answer_json(v_request, v_thread, v_review);
end
$$;

comment on function gateledger_private.decision_of is
  'Where a request stands now. On a thread, that is the answer to its latest revision.';
