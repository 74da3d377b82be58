alter table gateledger_private.webhooks
  add column old_secret bytea,
  add column old_secret_until timestamptz,
  add column paused_until timestamptz,
  add column gone_at timestamptz;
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
  last_result text
);

comment on table gateledger_private.notice_targets is 'Where reviewers are told that a thread is waiting.';
comment on column gateledger_private.notice_targets.url is 'An Apprise URL. All of it but the scheme is a secret.';
comment on column gateledger_private.notice_targets.quiet_until is 'Until then, notices gather into one message.';

alter table gateledger_private.webhook_outbox
  alter column webhook_id drop not null,
  add column leased_until timestamptz,
  add column notice_target_id bigint references gateledger_private.notice_targets on delete cascade,
  add constraint webhook_outbox_one_receiver check ((webhook_id is null) <> (notice_target_id is null));

drop index gateledger_private.webhook_outbox_due;
create index webhook_outbox_due on gateledger_private.webhook_outbox (webhook_id, next_attempt_at)
  where next_attempt_at is not null;
create index webhook_outbox_leased on gateledger_private.webhook_outbox (webhook_id) where leased_until is not null;
create index webhook_outbox_notices on gateledger_private.webhook_outbox (notice_target_id, created_at)
  where notice_target_id is not null;
create index webhook_outbox_unsent on gateledger_private.webhook_outbox (created_at) where next_attempt_at is not null;
