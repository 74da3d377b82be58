create table gateledger_private.approval_requests (
  id bigint generated always as identity primary key,
  principal text not null,
  requested_by text not null,
  task_id text not null,
  thread_id text,
  revision_id text,
  is_revision boolean not null,
  tool_name text not null,
  subject text not null,
  payload jsonb not null,
  workflow_name text,
  task_label text,
  preview text,
  summary text,
  risk_level text,
  expires_in integer,
  idempotency_key text,
  status text not null
    constraint approval_requests_status_known check (status in ('allow', 'reject', 'pending_review')),
  reason text not null,
  policy_version integer,
  created_at timestamptz not null default pg_catalog.clock_timestamp()
);

create index approval_requests_task on gateledger_private.approval_requests (principal, task_id, id);
create unique index approval_requests_revision on gateledger_private.approval_requests
  (thread_id, revision_id) where thread_id is not null;
create unique index approval_requests_idempotency on gateledger_private.approval_requests
  (principal, idempotency_key) where idempotency_key is not null;

comment on table gateledger_private.approval_requests is
  'Each call that an agent proposed, first request or revision, with policy''s answer. Append-only.';
