-- Review threads, people's answers, and the tokens that approvals give.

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
  open_offset bigint,
  waited_until timestamptz,
  owner text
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
comment on column gateledger_private.review_threads.waited_until is
  'Until when its agent said that it would wait for the answer. Null if it never said.';

create table gateledger_private.reviews (
  id bigint generated always as identity primary key,
  request_id bigint not null references gateledger_private.approval_requests,
  action text not null constraint reviews_action_known
    check (action in ('vote', 'approve', 'reject', 'request_changes', 'comment', 'withdraw')),
  message text,
  reviewer text not null,
  decision_id bigint,
  token_epoch text,
  token_expires_at timestamptz,
  created_at timestamptz not null default pg_catalog.clock_timestamp(),
  approvers text[],
  standing_until timestamptz,
  standing_scope text constraint reviews_standing_scope_known check (standing_scope in ('task', 'project')),
  standing_likes jsonb,
  salt uuid default pg_catalog.gen_random_uuid(),
  contents_digest bytea,
  erasure_id bigint,
  constraint reviews_token_on_approval check (
    pg_catalog.num_nonnulls(token_epoch, token_expires_at) = case action when 'approve' then 2 else 0 end
  )
);

create index reviews_request on gateledger_private.reviews (request_id, id);
create unique index reviews_one_verdict on gateledger_private.reviews (request_id)
  where action in ('approve', 'reject');

comment on table gateledger_private.reviews is 'What people did with a proposal. Append-only.';
comment on column gateledger_private.reviews.decision_id is 'The ledger row that an approval or rejection became.';
comment on column gateledger_private.reviews.token_epoch is
  'token_epoch() at the approval. The token is void once that changes.';
comment on column gateledger_private.reviews.action is
  'A vote is an approval that is not yet enough. Only the last one is "approve", and it alone has a token.';
comment on column gateledger_private.reviews.approvers is
  'Everyone whose vote counted towards an approval. Null stands for its reviewer alone.';
comment on column gateledger_private.reviews.standing_until is
  'Until when an approval also allows the same call from the same caller.';
comment on column gateledger_private.reviews.standing_scope is
  'Where its standing approval allows calls like this one. Null when it allows only the same call.';
comment on column gateledger_private.reviews.standing_likes is
  'What it allows there: a list of {"kind", "text", "options", "runs_code"}.';

create table gateledger_private.like_verdicts (
  thread_id text not null,
  digest text not null,
  is_grant boolean not null,
  decided_at timestamptz not null default pg_catalog.clock_timestamp(),
  primary key (thread_id, digest)
);

create index like_verdicts_by_like on gateledger_private.like_verdicts (digest, is_grant, decided_at);

comment on table gateledger_private.like_verdicts is
  'Each like that a person granted or rejected, by its keyed digest. Derived.';

create table gateledger_private.standing_uses (
  review_id bigint not null,
  request_id bigint not null,
  primary key (review_id, request_id)
);

comment on table gateledger_private.standing_uses is
  'Each request that a standing approval allowed, alone or with others. Derived.';

create table gateledger_private.token_uses (
  id bigint generated always as identity primary key,
  principal text not null,
  task_id text not null,
  review_id bigint references gateledger_private.reviews,
  refusal text,
  tool_name text,
  payload_sha256 text,
  created_at timestamptz not null default pg_catalog.clock_timestamp(),
  attempt_digest text,
  owner text,
  salt uuid default pg_catalog.gen_random_uuid(),
  contents_digest bytea,
  erasure_id bigint,
  constraint token_uses_spend_names_review check (refusal is not null or review_id is not null)
);

-- This index is what makes a token single-use.
create unique index token_uses_once on gateledger_private.token_uses (review_id) where refusal is null;
create index token_uses_task on gateledger_private.token_uses (principal, task_id, id);

comment on table gateledger_private.token_uses is
  'Each attempt to spend a token. One with no refusal spent it. Append-only.';
comment on column gateledger_private.token_uses.attempt_digest is
  'The keyed digest of a spend''s attempt_id, by which its repeat is known.';

create table gateledger_private.token_secret (
  only_row boolean primary key default true constraint token_secret_one_row check (only_row),
  secret bytea not null default pg_catalog.sha256(pg_catalog.convert_to(
    pg_catalog.concat(pg_catalog.gen_random_uuid(), pg_catalog.gen_random_uuid(), pg_catalog.gen_random_uuid()),
    'UTF8')),
  digest_secret bytea not null default pg_catalog.sha256(pg_catalog.convert_to(
    pg_catalog.concat(pg_catalog.gen_random_uuid(), pg_catalog.gen_random_uuid(), pg_catalog.gen_random_uuid()),
    'UTF8'))
);

insert into gateledger_private.token_secret default values;

comment on table gateledger_private.token_secret is 'The key that signs approval tokens. It never leaves the database.';
comment on column gateledger_private.token_secret.digest_secret is
  'The key of the digests that stand for calls. It never changes, since sealed rows rest on it.';

create table gateledger_private.control_changes (
  only_row boolean primary key default true constraint control_changes_one_row check (only_row),
  changes bigint not null default 0
);

insert into gateledger_private.control_changes default values;

comment on table gateledger_private.control_changes is
  'Updated with each change that takes a permission away, so that a transaction can tell when its snapshot missed one.';
