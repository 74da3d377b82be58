-- The sealed log, the record of administration, and the counts behind the metrics.

create table gateledger_private.seal_queue (
  id bigint generated always as identity primary key,
  row_id bigint not null,
  queued_at timestamptz not null default pg_catalog.now(),
  kind text not null
) with (
  -- Every row here is soon deleted. Giving the empty pages back would take a lock that writers wait for.
  autovacuum_vacuum_scale_factor = 0,
  autovacuum_vacuum_threshold = 5000,
  vacuum_truncate = false
);

comment on table gateledger_private.seal_queue is
  'Rows that wait for their seal. A writer adds to it in its own transaction, so a late commit is never passed over.';

create table gateledger_private.seals (
  leaf_index bigint primary key constraint seals_index_from_zero check (leaf_index >= 0),
  row_id bigint not null,
  kind text not null,
  leaf_hash bytea not null,
  constraint seals_once unique (kind, row_id)
);

comment on table gateledger_private.seals is
  'The leaves of the Merkle tree in order, append-only. There is no foreign key: a seal must outlive a removed row.';

create table gateledger_private.seal_head (
  only_row boolean primary key default true constraint seal_head_one_row check (only_row),
  size bigint not null default 0,
  peaks bytea[] not null default '{}'
);

insert into gateledger_private.seal_head default values;

comment on table gateledger_private.seal_head is
  'The tree as sealing left it. Whoever locks this one row is the sealer.';
comment on column gateledger_private.seal_head.peaks is
  'The roots of the complete subtrees, largest first: one for each bit that is set in size.';

create table gateledger_private.admin_events (
  id bigint generated always as identity primary key,
  action text not null,
  subject text,
  details jsonb not null,
  login text not null default session_user,
  person text,
  self_declared_os_user text,
  created_at timestamptz not null default pg_catalog.clock_timestamp()
);

comment on table gateledger_private.admin_events is
  'What administrators did, written by triggers on the tables that they change. It holds no secret. Append-only.';

create table gateledger_private.activity_tallies (
  status text not null,
  bucket numeric not null,
  answers bigint not null,
  seconds numeric not null,
  primary key (status, bucket)
);

comment on table gateledger_private.activity_tallies is
  'The sums of tallied_rows over all that is sealed, for the metrics. Only the sealer writes here, so no request '
  'waits.';

create table gateledger_private.stub_lists (
  id bigint generated always as identity primary key,
  digests text[] not null,
  is_last boolean not null
);

comment on table gateledger_private.stub_lists is
  'The SHA-256 of each stub that may stand for a leaf of version 1 or 2. Only the upgrade from them writes here.';
comment on column gateledger_private.stub_lists.is_last is 'No list that is sealed after this one counts.';

create table gateledger_private.erasing_passes (
  kind text primary key,
  after_id bigint not null default 0,
  first_left_id bigint,
  rests_until timestamptz not null default '-infinity'
);

insert into gateledger_private.erasing_passes (kind) values ('request'), ('event'), ('token_use');

comment on table gateledger_private.erasing_passes is 'How far keep_days has come through each table.';
comment on column gateledger_private.erasing_passes.first_left_id is
  'The first row that this pass has left whole, where the next one starts.';
