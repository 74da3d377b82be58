create table gateledger_private.notice_targets (
  id bigint generated always as identity primary key,
  url text not null,
  group_name text,
  created_at timestamptz not null default pg_catalog.now(),
  quiet_until timestamptz not null default pg_catalog.now(),
  last_result text
);

comment on table gateledger_private.notice_targets is 'Where reviewers are told that a thread is waiting.';
comment on column gateledger_private.notice_targets.url is 'An Apprise URL. All of it but the scheme is a secret.';
comment on column gateledger_private.notice_targets.quiet_until is 'Until then, notices gather into one message.';
