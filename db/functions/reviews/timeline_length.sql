create or replace function gateledger_private.timeline_length(principal text, task_id text)
returns bigint
language sql stable
return (
  select count(*) + sum((select count(*) from gateledger_private.reviews v where v.request_id = r.id))
  from gateledger_private.approval_requests r
  where r.principal = timeline_length.principal and r.task_id = timeline_length.task_id
) + (
  select count(*) from gateledger_private.task_events e
  where e.principal = timeline_length.principal and e.task_id = timeline_length.task_id
) + (
  select count(*) from gateledger_private.token_uses u
  where u.principal = timeline_length.principal and u.task_id = timeline_length.task_id
);

comment on function gateledger_private.timeline_length is 'How many items a task''s whole timeline has.';
