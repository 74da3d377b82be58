-- The scope audit, the record of administration, and the metrics' tallies.
alter table gateledger_private.api_keys
  drop constraint api_keys_scopes_known,
  add constraint api_keys_scopes_known check (scopes <> '{}' and scopes <@ '{read,record,request,audit}');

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
