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
