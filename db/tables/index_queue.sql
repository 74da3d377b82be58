create table gateledger_private.index_queue (
  id bigint primary key,
  gate text not null,
  principal text not null,
  bytes integer not null,
  queued_at timestamptz not null default pg_catalog.now()
) with (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 2000);

create index index_queue_principal on gateledger_private.index_queue (principal, id);

comment on table gateledger_private.index_queue is
  'The decisions that wait to be indexed. Every search reads their entries directly, so a delay changes no result.';
