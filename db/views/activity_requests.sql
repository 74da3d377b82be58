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
  case when r.status <> 'allow' then spend.id is not null end as ran,
  spend.created_at as ran_at,
  case when r.standing_review_id is null then verdict.decision_id end as decision_id,
  r.risk_level, r.workflow_name, r.task_label, r.summary, r.preview, r.withheld, r.payload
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
  'What became of its approval: unspent, spent, withdrawn or lapsed. A voided one is unspent until it lapses.';
comment on column gateledger.requests.ran is
  'Whether its token was spent, which is the last step before a call runs. Null for an allowed call, which has no '
  'token.';
comment on column gateledger.requests.withheld is
  'What redaction kept out of payload: values, the whole payload, or null for nothing.';
