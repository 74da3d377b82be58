create or replace function gateledger_private.forget_deliveries()
returns void
language sql volatile
begin atomic
  delete from gateledger_private.webhook_outbox o where o.id in (
    select done.id from gateledger_private.webhook_outbox done
    where done.next_attempt_at is null and done.created_at < now() - interval '30 days'
    limit 1000 for update skip locked
  );
end;

comment on function gateledger_private.forget_deliveries is 'Deletes a batch of the deliveries that ended a month ago.';
