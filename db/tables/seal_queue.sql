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
