create or replace function gateledger_private.is_repeated_attempt(
  review gateledger_private.reviews, attempt_digest text
)
returns boolean
language plpgsql volatile
as $$
begin
  return review.token_epoch = any (gateledger_private.live_epochs()) and exists (
    select from gateledger_private.token_uses u
    where u.review_id = review.id and u.refusal is null and u.attempt_digest = is_repeated_attempt.attempt_digest
      and u.created_at > clock_timestamp() - interval '60 seconds'
  );
end
$$;

comment on function gateledger_private.is_repeated_attempt is
  'Whether this very attempt spent the approval in the last minute, and tokens were not voided since.';
