create or replace function gateledger_private.answer_refusal(
  thread gateledger_private.review_threads, ruling gateledger_private.ruling, person_id bigint, action text,
  out code text, out message text, out hint text
)
language plpgsql stable
as $$
declare
  v_earlier gateledger_private.reviews;
begin
  if gateledger_private.is_revoked(thread.principal) then
    code := 'not_pending';
    message := format('The thread %s is closed: the key that asked was revoked.', thread.id);
    hint := 'Another call needs a new request.';
  elsif action = 'comment' then
    return;
  elsif ruling.requirements is not null
    and not gateledger_private.may_answer(ruling.requirements, gateledger_private.person_groups(person_id))
  then
    code := 'forbidden';
    message := format('Only members of %s may answer this request.',
      (select string_agg(gateledger_private.quoted(r ->> 'reviewers'), ' or ')
        from jsonb_array_elements(ruling.requirements) r));
    hint := 'You can still comment. An admin can add you to a group.';
  elsif action <> 'reject' and thread.state = 'changes_requested' then
    select * into v_earlier from gateledger_private.reviews v
    where v.request_id = thread.request_id and v.action = 'request_changes' order by v.id desc limit 1;
    code := 'stale_revision';
    message := format('%s has asked for changes to this revision: %s', v_earlier.reviewer,
      gateledger_private.quoted(v_earlier.message, 500));
    hint := 'Nothing was recorded. Add a comment, wait for the agent''s next revision, or reject it.';
  elsif action = 'approve' and ruling.status = 'reject' then
    code := 'approval_refused';
    message := 'The policy in force rejects this call. ' || ruling.reason;
    hint := 'Nothing was recorded. Reject it, or ask for changes.';
  end if;
end
$$;

comment on function gateledger_private.answer_refusal is
  'Why a person may not give this answer to an open thread, as an error of the catalogue. Nulls when they may.';
