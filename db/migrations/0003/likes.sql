alter table gateledger_private.reviews
  add standing_scope text constraint reviews_standing_scope_known check (standing_scope in ('task', 'project')),
  add standing_likes jsonb;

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

insert into gateledger_private.standing_uses (review_id, request_id)
select standing_review_id, id from gateledger_private.approval_requests where standing_review_id is not null;
