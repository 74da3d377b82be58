create table gateledger_private.review_threads (
  id text primary key,
  principal text not null,
  task_id text not null,
  request_id bigint not null references gateledger_private.approval_requests,
  state text not null constraint review_threads_state_known check (state in (
    'pending_review', 'changes_requested', 'approved', 'rejected', 'allow', 'reject', 'expired', 'cancelled'
  )),
  opened_at timestamptz not null default pg_catalog.clock_timestamp(),
  changed_at timestamptz not null default pg_catalog.clock_timestamp(),
  expires_at timestamptz not null
);

create index review_threads_open_by_principal on gateledger_private.review_threads (principal, expires_at)
  where state in ('pending_review', 'changes_requested');
create index review_threads_open_by_deadline on gateledger_private.review_threads (expires_at)
  where state in ('pending_review', 'changes_requested');

comment on table gateledger_private.review_threads is
  'Where each review stands, and the row that every change to it locks. Permission is never read from here: a token rests on an append-only review.';
comment on column gateledger_private.review_threads.request_id is 'The current proposal.';
comment on column gateledger_private.review_threads.state is
  'A status, or expired or cancelled, which agents see as rejected.';
