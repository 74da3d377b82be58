create or replace view gateledger.threads as
select
  t.id, t.opened_at, r.requested_by, t.principal, t.task_id, t.request_id, r.revision_id, r.tool_name, r.subject,
  r.risk_level,
  case
    when t.state in ('pending_review', 'changes_requested') and t.expires_at <= pg_catalog.statement_timestamp()
      then 'expired'
    else t.state
  end as status,
  t.requirements,
  case
    when t.approval = 'unspent' and t.approval_expires_at <= pg_catalog.statement_timestamp() then 'lapsed'
    else t.approval
  end as approval,
  t.standing_until, t.changed_at, t.expires_at
from gateledger_private.review_threads t
left join gateledger_private.approval_requests r on r.id = t.request_id;

comment on view gateledger.threads is 'Each review by people, as it stands, with its latest proposal.';
comment on column gateledger.threads.standing_until is
  'The latest that its standing approval can end. A rejection of the call, or its giver''s removal, ends it sooner.';

create or replace view gateledger.reviews as
select
  v.id, v.created_at, r.thread_id, v.request_id, r.revision_id, r.tool_name, v.reviewer, v.action, v.message,
  case v.action when 'approve' then coalesce(v.approvers, array[v.reviewer]) end as approved_by,
  v.token_expires_at as approval_expires_at, v.standing_until, v.decision_id
from gateledger_private.reviews v
left join gateledger_private.approval_requests r on r.id = v.request_id;

comment on view gateledger.reviews is 'What people did with each proposal.';
comment on column gateledger.reviews.action is
  'approve, vote (an approval that was not yet enough), reject, request_changes, comment or withdraw.';

create or replace view gateledger.events as
select id, created_at, principal, task_id, thread_id, source, event_type, event_summary, payload
from gateledger_private.task_events;

comment on view gateledger.events is
  'What agents logged about their tasks, and with the source "gate", each expiry, cancellation and lapse.';

create or replace view gateledger.token_uses as
select
  u.id, u.created_at, u.principal, u.task_id, r.thread_id, v.request_id, u.review_id,
  coalesce(u.tool_name, r.tool_name) as tool_name, u.refusal is null as spent, u.refusal
from gateledger_private.token_uses u
left join gateledger_private.reviews v on v.id = u.review_id
left join gateledger_private.approval_requests r on r.id = v.request_id;

comment on view gateledger.token_uses is 'Each attempt to spend an approval token, with the reason if it was refused.';
