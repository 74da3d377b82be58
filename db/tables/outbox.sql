-- Where news goes, and its deliveries.

create table gateledger_private.webhooks (
  id bigint generated always as identity primary key,
  key_id bigint unique nulls not distinct references gateledger_private.api_keys,
  url text not null,
  secret bytea not null,
  old_secret bytea,
  old_secret_until timestamptz,
  paused_until timestamptz,
  gone_at timestamptz
);

comment on table gateledger_private.webhooks is
  'Where a key hears of its threads. The row with no key announces threads to reviewers.';
comment on column gateledger_private.webhooks.old_secret is 'It signs too, for a day after a rotation.';
comment on column gateledger_private.webhooks.paused_until is 'The receiver asked for a rest until then.';
comment on column gateledger_private.webhooks.gone_at is
  'When the receiver answered 410. Nothing is sent from then on.';

create table gateledger_private.notice_targets (
  id bigint generated always as identity primary key,
  url text not null,
  group_name text,
  created_at timestamptz not null default pg_catalog.now(),
  quiet_until timestamptz not null default pg_catalog.now(),
  last_result text,
  person text
);

comment on table gateledger_private.notice_targets is 'Where reviewers are told that a thread is waiting.';
comment on column gateledger_private.notice_targets.url is 'An Apprise URL. All of it but the scheme is a secret.';
comment on column gateledger_private.notice_targets.quiet_until is 'Until then, notices gather into one message.';

create table gateledger_private.webhook_outbox (
  id uuid primary key default pg_catalog.gen_random_uuid(),
  webhook_id bigint references gateledger_private.webhooks on delete cascade,
  body jsonb not null,
  created_at timestamptz not null default pg_catalog.clock_timestamp(),
  attempts integer not null default 0,
  next_attempt_at timestamptz default pg_catalog.now(),
  delivered_at timestamptz,
  last_result text,
  leased_until timestamptz,
  notice_target_id bigint references gateledger_private.notice_targets on delete cascade,
  constraint webhook_outbox_one_receiver check ((webhook_id is null) <> (notice_target_id is null))
);

create index webhook_outbox_due on gateledger_private.webhook_outbox (webhook_id, next_attempt_at)
  where next_attempt_at is not null;
create index webhook_outbox_leased on gateledger_private.webhook_outbox (webhook_id) where leased_until is not null;
create index webhook_outbox_notices on gateledger_private.webhook_outbox (notice_target_id, created_at)
  where notice_target_id is not null;
create index webhook_outbox_unsent on gateledger_private.webhook_outbox (created_at) where next_attempt_at is not null;
create index webhook_outbox_done on gateledger_private.webhook_outbox (created_at) where next_attempt_at is null;
create index webhook_outbox_thread on gateledger_private.webhook_outbox ((body ->> 'thread_id'))
  where webhook_id is not null;

comment on table gateledger_private.webhook_outbox is 'Deliveries, written in the transaction that they tell of.';
comment on column gateledger_private.webhook_outbox.next_attempt_at is 'Null once it is delivered or given up.';
