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
  expires_at timestamptz not null,
  call_digest text,
  risk_level text,
  requirements jsonb,
  judged_under integer not null default 0,
  heard boolean not null default false,
  approval text constraint review_threads_approval_known
    check (approval in ('unspent', 'spent', 'withdrawn', 'lapsed', 'voided')),
  approval_expires_at timestamptz,
  standing_until timestamptz,
  open_offset bigint
);

create index review_threads_open_by_principal on gateledger_private.review_threads (principal, opened_at)
  where state in ('pending_review', 'changes_requested');
create index review_threads_open_by_deadline on gateledger_private.review_threads (expires_at)
  where state in ('pending_review', 'changes_requested');
create index review_threads_open_by_policy on gateledger_private.review_threads (judged_under)
  where state in ('pending_review', 'changes_requested');
create index review_threads_rejoinable on gateledger_private.review_threads
  (call_digest, principal, task_id, changed_at)
  where state in ('pending_review', 'changes_requested') or approval = 'unspent' or (state = 'rejected' and not heard);
create index review_threads_rejected on gateledger_private.review_threads (call_digest, changed_at)
  where state = 'rejected';
create index review_threads_unspent on gateledger_private.review_threads (approval_expires_at)
  where approval = 'unspent';
create index review_threads_standing on gateledger_private.review_threads (standing_until)
  where standing_until is not null;
create index review_threads_standing_by_call on gateledger_private.review_threads
  (call_digest, principal, standing_until) where standing_until is not null;

create sequence gateledger_private.threads_opened;

comment on table gateledger_private.review_threads is
  'Where each review stands, and the row that every change to it locks. A token rests on a sealed review, not on this.';
comment on column gateledger_private.review_threads.request_id is 'The current proposal.';
comment on column gateledger_private.review_threads.state is
  'A status, or expired or cancelled, which agents see as rejected.';
comment on column gateledger_private.review_threads.call_digest is 'The keyed digest of the current proposal''s call.';
comment on column gateledger_private.review_threads.requirements is
  'Who must approve, for the inbox: the proposal''s requirements and those of the policy version in judged_under.';
comment on column gateledger_private.review_threads.heard is
  'Whether the agent has had the rejection, so that a rejoin asks afresh.';
comment on column gateledger_private.review_threads.approval is
  'What became of an approval. One that is unspent past approval_expires_at has lapsed, and a sweep will say so.';
comment on column gateledger_private.review_threads.standing_until is
  'When its standing approval ends. Null when it has none, or that was withdrawn.';
comment on column gateledger_private.review_threads.open_offset is
  'Added to the latest number from threads_opened, it is no less than the count of this caller''s open threads.';
