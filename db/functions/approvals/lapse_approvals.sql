create or replace function gateledger_private.lapse_approvals()
returns void
language plpgsql volatile
as $$
begin
  with lapsed as (
    update gateledger_private.review_threads t set approval = 'lapsed'
    where t.id = any (array(
      select due.id from gateledger_private.review_threads due
      where due.approval = 'unspent' and due.approval_expires_at <= statement_timestamp()
      order by due.approval_expires_at limit 1000
      for update skip locked
    ))
    returning t.principal, t.task_id, t.id
  )
  insert into gateledger_private.task_events (principal, task_id, thread_id, source, event_type)
  select l.principal, l.task_id, l.id, 'gate', 'approval.lapsed' from lapsed l;
end
$$;

comment on function gateledger_private.lapse_approvals is 'Records a batch of the approvals that ran out unused.';
