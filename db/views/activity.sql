-- What an auditor reads of requests, threads, reviews and events.

create or replace view gateledger.requests as
select
  r.id, r.created_at, r.requested_by, r.principal, r.task_id, r.thread_id, r.revision_id, r.tool_name, r.subject,
  case
    when r.status <> 'pending_review' then r.status
    when t.request_id <> r.id then 'revised'
    when t.state in ('pending_review', 'changes_requested') and t.expires_at <= pg_catalog.statement_timestamp()
      then 'expired'
    else t.state
  end as status,
  case when r.standing_review_id is null then r.status else 'pending_review' end as policy_status,
  r.reason, r.policy_version, r.requirements,
  case verdict.action when 'approve' then coalesce(verdict.approvers, array[verdict.reviewer]) end as approved_by,
  case verdict.action when 'reject' then verdict.reviewer end as rejected_by,
  verdict.created_at as answered_at,
  verdict.message,
  r.standing_review_id is not null as by_standing_approval,
  case
    when t.request_id <> r.id then null
    when t.approval = 'unspent' and t.approval_expires_at <= pg_catalog.statement_timestamp() then 'lapsed'
    else t.approval
  end as approval,
  case
    when report.id is not null then true
    -- A restore forgets the spends that followed its backup.
    when r.status = 'allow' or spend.id is not null or (t.request_id = r.id and t.approval = 'voided') then null
    else false
  end as ran,
  report.created_at as ran_at,
  case when r.standing_review_id is null then verdict.decision_id end as decision_id,
  r.risk_level, r.workflow_name, r.task_label, r.summary, r.preview, r.withheld, r.payload,
  pg_catalog.substr(report.event_type, pg_catalog.length('tool.') + 1) as outcome,
  r.owner,
  (select a.created_at from gateledger_private.admin_events a where a.id = r.erasure_id) as erased_at
from gateledger_private.approval_requests r
-- Each join is on a primary key, so Postgres leaves out those whose columns a query does not use.
left join gateledger_private.review_threads t on t.id = r.thread_id
left join gateledger_private.reviews verdict on verdict.id = case
  when r.status = 'pending_review' then (
    select v.id from gateledger_private.reviews v where v.request_id = r.id and v.action in ('approve', 'reject')
  )
  else r.standing_review_id
end
left join gateledger_private.token_uses spend on spend.id = case
  when r.status = 'pending_review' then (
    select u.id from gateledger_private.token_uses u where u.review_id = verdict.id and u.refusal is null
  )
end
left join gateledger_private.task_events report on report.id = case
  when r.status = 'allow' or spend.id is not null then coalesce((
    select e.id from gateledger_private.task_events e
    where e.event_type in ('tool.succeeded', 'tool.failed', 'tool.ran') and e.payload ->> 'gate_request_id' is not null
      and pg_catalog.left(e.payload ->> 'gate_request_id', 20) = r.id::text and e.principal = r.principal
    order by e.id limit 1
  ), (
    select e.id from gateledger_private.task_events e
    where e.event_type in ('tool.succeeded', 'tool.failed') and e.payload ->> 'thread_id' is not null
      and pg_catalog.left(e.payload ->> 'thread_id', 40) = r.thread_id and e.principal = r.principal
      and spend.id is not null
    order by e.id limit 1
  ))
end;

comment on view gateledger.requests is
  'Every call that an agent proposed, the automatic ones too: which rule answered, who approved, and whether it ran.';
comment on column gateledger.requests.status is
  'Where it stands: allow, reject, pending_review, changes_requested, revised, approved, rejected, expired or '
  'cancelled.';
comment on column gateledger.requests.policy_status is
  'What policy answered: allow, reject or pending_review. A standing approval answers a pending_review.';
comment on column gateledger.requests.reason is 'The rule or default that answered.';
comment on column gateledger.requests.approved_by is
  'Everyone whose vote counted, or who gave the standing approval that allowed it.';
comment on column gateledger.requests.approval is
  'What became of its approval: unspent, spent, withdrawn, lapsed or voided.';
comment on column gateledger.requests.ran is
  'True once the agent has reported the outcome of a permitted call: by report_outcome, or by logging tool.succeeded '
  'or tool.failed for the thread. False while the call has no permission to run. Null when there is no report.';
comment on column gateledger.requests.outcome is
  'What that report said: succeeded, failed, or ran when the agent could not tell which.';
comment on column gateledger.requests.erased_at is
  'When its contents were erased. Its subject and reason then read [erased], and withheld is payload.';
comment on column gateledger.requests.owner is 'Whose agent asked: its key''s owner at the time. Null for a service.';
comment on column gateledger.requests.withheld is
  'What redaction kept out of payload: values, the whole payload, or null for nothing.';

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
  t.standing_until, t.changed_at, t.expires_at, t.waited_until, t.owner,
  (select a.created_at from gateledger_private.admin_events a where a.id = r.erasure_id) as erased_at
from gateledger_private.review_threads t
left join gateledger_private.approval_requests r on r.id = t.request_id;

comment on view gateledger.threads is 'Each review by people, as it stands, with its latest proposal.';
comment on column gateledger.threads.waited_until is
  'Until when its agent said that it would wait for the answer. Null if it never said.';
comment on column gateledger.threads.standing_until is
  'The latest that its standing approval can end. A rejection of the call, or its giver''s removal, ends it sooner.';

create or replace view gateledger.reviews as
select
  v.id, v.created_at, r.thread_id, v.request_id, r.revision_id, r.tool_name, v.reviewer, v.action, v.message,
  case v.action when 'approve' then coalesce(v.approvers, array[v.reviewer]) end as approved_by,
  v.token_expires_at as approval_expires_at, v.standing_until, v.decision_id, v.standing_scope, v.standing_likes,
  (select a.created_at from gateledger_private.admin_events a where a.id = v.erasure_id) as erased_at
from gateledger_private.reviews v
left join gateledger_private.approval_requests r on r.id = v.request_id;

comment on view gateledger.reviews is 'What people did with each proposal.';
comment on column gateledger.reviews.action is
  'approve, vote (an approval that was not yet enough), reject, request_changes, comment or withdraw.';

create or replace view gateledger.events as
select id, created_at, principal, task_id, thread_id, source, event_type, event_summary, payload, owner,
  (select a.created_at from gateledger_private.admin_events a where a.id = erasure_id) as erased_at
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
