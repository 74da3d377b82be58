create or replace function gateledger_private.mark_voided()
returns void
language plpgsql volatile
as $$
declare
  v_epochs text[] := gateledger_private.live_epochs();
begin
  update gateledger_private.review_threads t set approval = 'voided'
  where t.id = any (array(
    select due.id from gateledger_private.review_threads due
    where due.approval = 'unspent' and due.approval_expires_at > statement_timestamp() and (
      select v.token_epoch from gateledger_private.reviews v
      where v.request_id = due.request_id and v.action = 'approve'
    ) <> all (v_epochs)
    order by due.approval_expires_at limit 1000
    for update skip locked
  ));
end
$$;

comment on function gateledger_private.mark_voided is
  'Shows a batch of the unspent approvals that a restore, a failover or void_tokens ended as voided.
  No refusal rests on it.';
