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

comment on table gateledger_private.webhook_outbox is 'Deliveries, written in the transaction that they tell of.';
comment on column gateledger_private.webhook_outbox.next_attempt_at is 'Null once it is delivered or given up.';
