create or replace function gateledger_private.as_approval(
  review gateledger_private.reviews, ruling gateledger_private.ruling, person_id bigint, standing_for integer
)
returns gateledger_private.reviews
language plpgsql volatile
as $$
declare
  v_most integer;
begin
  if standing_for is not null then
    v_most := gateledger_private.standing_on_offer(ruling, gateledger_private.person_groups(person_id));
    if v_most is null then
      perform gateledger_private.fail('forbidden', 'This call cannot have a standing approval from you.',
        'Its tool needs standing_for in the policy, no budget may hold it, and your approval alone must be enough.');
    end if;
    review.standing_until := clock_timestamp()
      + make_interval(secs => gateledger_private.checked_integer('standing_for', standing_for, 1, v_most));
  end if;

  if ruling.requirements is not null then
    if gateledger_private.approvals_missing(review.request_id, ruling.requirements, review.reviewer) > 0 then
      review.action := 'vote';
      return review;
    end if;
    review.approvers := nullif(
      gateledger_private.voters(review.request_id, ruling.requirements, review.reviewer), array[review.reviewer]);
  end if;

  review.token_epoch := gateledger_private.new_approvals_epoch();
  review.token_expires_at := clock_timestamp() + make_interval(secs => coalesce(ruling.token_expires_in, 3600));
  return review;
end
$$;

comment on function gateledger_private.as_approval is
  'What a person''s approval is stored as: a vote while others are needed, and otherwise the approval, with its token.';
