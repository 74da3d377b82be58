create table gateledger_private.sessions (
  id text primary key constraint sessions_id_length check (pg_catalog.length(id) between 1 and 200),
  first_seen_at timestamptz not null default pg_catalog.now()
);

comment on table gateledger_private.sessions is 'The agent sessions that have recorded a decision.';
