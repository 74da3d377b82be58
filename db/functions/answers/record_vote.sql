create or replace function gateledger_private.record_vote(
  thread gateledger_private.review_threads, request gateledger_private.approval_requests,
  vote gateledger_private.reviews
)
returns jsonb
language plpgsql volatile
as $$
begin
  -- A second vote by the same person changes no count, and is not stored.
  if array(select gateledger_private.tally(request.id, thread.requirements, vote.reviewer))
    <> array(select gateledger_private.tally(request.id, thread.requirements))
  then
    perform gateledger_private.insert_review(vote);
    -- Above read committed, this is what fails a voter whose snapshot has missed the vote.
    update gateledger_private.review_threads t
    set requirements = thread.requirements, judged_under = thread.judged_under
    where t.id = thread.id;
  end if;
  return jsonb_build_object('thread_id', thread.id, 'revision_id', request.revision_id, 'status', thread.state,
    'decision_id', null, 'approvals_missing', gateledger_private.approvals_missing(request.id, thread.requirements));
end
$$;

comment on function gateledger_private.record_vote is
  'Stores an approval that leaves its locked thread open, and says what is still missing.';
