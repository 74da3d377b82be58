create or replace function gateledger_private.token_refusal(review gateledger_private.reviews, moment timestamptz)
returns text
language plpgsql stable
as $$
begin
  return case
    when exists (select from gateledger_private.token_uses u where u.review_id = review.id and u.refusal is null) then
      'already_used'
    when exists (
      select from gateledger_private.reviews w where w.request_id = review.request_id and w.action = 'withdraw'
    ) then 'withdrawn'
    when review.token_epoch <> all (gateledger_private.live_epochs()) then 'voided'
    when review.token_expires_at <= moment then 'expired'
  end;
end
$$;

comment on function gateledger_private.token_refusal is 'Why an approval can no longer be spent, or null while it can.';
