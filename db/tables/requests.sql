-- What agents asked and logged.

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
  created_at timestamptz not null default pg_catalog.clock_timestamp(),
  call_digest text,
  requirements jsonb,
  rule_message text,
  standing_review_id bigint,
  withheld text constraint approval_requests_withheld_known check (withheld in ('values', 'payload')),
  marker text,
  replay_digest text,
  owner text,
  salt uuid default pg_catalog.gen_random_uuid(),
  contents_digest bytea,
  erasure_id bigint
);

create index approval_requests_task on gateledger_private.approval_requests (principal, task_id, id);
create unique index approval_requests_revision on gateledger_private.approval_requests
  (thread_id, revision_id) where thread_id is not null;
create unique index approval_requests_idempotency on gateledger_private.approval_requests
  (principal, idempotency_key) where idempotency_key is not null;

comment on table gateledger_private.approval_requests is
  'Each call that an agent proposed, first request or revision, with policy''s answer. Append-only.';
comment on column gateledger_private.approval_requests.call_digest is
  'The keyed digest of the true call, for one that needed a person or whose payload is withheld.';
comment on column gateledger_private.approval_requests.requirements is
  'Who must approve, as a list of {"reviewers": group or null, "approvals": n}. Null when any one person will do.';
comment on column gateledger_private.approval_requests.rule_message is
  'What the agent is told in place of the reason.';
comment on column gateledger_private.approval_requests.standing_review_id is 'The standing approval that allowed it.';
comment on column gateledger_private.approval_requests.withheld is
  'What is missing from payload: some of its values, or all of it. Null when it is the true one.';
comment on column gateledger_private.approval_requests.marker is
  'The text that stands for each redacted value in this row. Anything else that looks like one is the agent''s own.';
comment on column gateledger_private.approval_requests.replay_digest is
  'The keyed digest of the whole true request, when it has an idempotency key and is not stored as it came.';
comment on column gateledger_private.approval_requests.owner is 'Whose agent asked: its key''s owner at the time.';
comment on column gateledger_private.approval_requests.salt is
  'Hashed with the contents, here and in the other tables that have them. Null once erased, and in an older leaf.';
comment on column gateledger_private.approval_requests.contents_digest is 'Kept for the leaf, once the contents go.';
comment on column gateledger_private.approval_requests.erasure_id is 'The admin event that erased the contents.';

create table gateledger_private.task_events (
  id bigint generated always as identity primary key,
  principal text not null,
  task_id text not null,
  thread_id text,
  source text not null constraint task_events_source_known check (source in ('agent', 'gate')),
  event_type text not null,
  event_summary text,
  payload jsonb not null default '{}',
  created_at timestamptz not null default pg_catalog.clock_timestamp(),
  marker text,
  owner text,
  salt uuid default pg_catalog.gen_random_uuid(),
  contents_digest bytea,
  erasure_id bigint
);

create index task_events_task on gateledger_private.task_events (principal, task_id, id);

comment on table gateledger_private.task_events is
  'What agents logged about their tasks, and each expiry and cancellation. Append-only.';
comment on column gateledger_private.task_events.marker is 'The text that stands for each redacted value in this row.';
