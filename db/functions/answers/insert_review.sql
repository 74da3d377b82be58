create or replace function gateledger_private.insert_review(draft gateledger_private.reviews)
returns void
language plpgsql volatile
as $$
begin
  insert into gateledger_private.reviews (
    request_id, action, message, reviewer, decision_id, token_epoch, token_expires_at, approvers, standing_until
  ) values (
    draft.request_id, draft.action, draft.message, draft.reviewer, draft.decision_id, draft.token_epoch,
    draft.token_expires_at, draft.approvers, draft.standing_until
  );
end
$$;

comment on function gateledger_private.insert_review is 'Stores what a person did, on a thread that is locked.';
