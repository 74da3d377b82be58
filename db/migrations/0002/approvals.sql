-- Groups, votes, standing approvals, rejoining and redaction.
create table gateledger_private.group_members (
  group_name text not null,
  person_id bigint not null references gateledger_private.people,
  added_at timestamptz not null default pg_catalog.clock_timestamp(),
  primary key (group_name, person_id)
);

create index group_members_person on gateledger_private.group_members (person_id);

comment on table gateledger_private.group_members is
  'Who is in each group of reviewers. A group exists by having members, and its name is kept as name_key() gives it.';

create table gateledger_private.disablings (
  person_id bigint primary key references gateledger_private.people,
  disabled_at timestamptz not null default pg_catalog.clock_timestamp()
);

comment on table gateledger_private.disablings is
  'When each person was last disabled, so that enabling them again does not revive their votes.';

alter table gateledger_private.approval_requests
  add call_digest text,
  add requirements jsonb,
  add rule_message text,
  add standing_review_id bigint,
  add withheld text constraint approval_requests_withheld_known check (withheld in ('values', 'payload')),
  add marker text,
  add replay_digest text;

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

alter table gateledger_private.task_events add marker text;
comment on column gateledger_private.task_events.marker is 'The text that stands for each redacted value in this row.';

alter table gateledger_private.reviews
  add approvers text[],
  add standing_until timestamptz,
  drop constraint reviews_action_known,
  add constraint reviews_action_known
    check (action in ('vote', 'approve', 'reject', 'request_changes', 'comment', 'withdraw'));

comment on column gateledger_private.reviews.action is
  'A vote is an approval that is not yet enough. Only the last one is "approve", and it alone has a token.';
comment on column gateledger_private.reviews.approvers is
  'Everyone whose vote counted towards an approval. Null stands for its reviewer alone.';
comment on column gateledger_private.reviews.standing_until is
  'Until when an approval also allows the same call from the same caller.';

alter table gateledger_private.token_uses add attempt_digest text;
comment on column gateledger_private.token_uses.attempt_digest is
  'The keyed digest of a spend''s attempt_id, by which its repeat is known.';

alter table gateledger_private.token_secret
  add digest_secret bytea not null default pg_catalog.sha256(pg_catalog.convert_to(
    pg_catalog.concat(pg_catalog.gen_random_uuid(), pg_catalog.gen_random_uuid(), pg_catalog.gen_random_uuid()),
    'UTF8'));
comment on column gateledger_private.token_secret.digest_secret is
  'The key of the digests that stand for calls. It never changes, since sealed rows rest on it.';

alter table gateledger_private.review_threads
  add call_digest text,
  add risk_level text,
  add requirements jsonb,
  add judged_under integer not null default 0,
  add heard boolean not null default false,
  add approval text
    constraint review_threads_approval_known check (approval in ('unspent', 'spent', 'withdrawn', 'lapsed')),
  add approval_expires_at timestamptz,
  add standing_until timestamptz,
  add open_offset bigint;

drop index gateledger_private.review_threads_open_by_principal;
create index review_threads_open_by_principal on gateledger_private.review_threads (principal, opened_at)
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

comment on table gateledger_private.control_changes is
  'Updated with each change that takes a permission away, so that a transaction can tell when its snapshot missed one.';
