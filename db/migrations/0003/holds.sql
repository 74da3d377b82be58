create table gateledger_private.pauses (
  id bigint generated always as identity primary key,
  principal text not null,
  task_id text not null,
  by_admin boolean not null,
  paused_by text not null,
  paused_at timestamptz not null default pg_catalog.clock_timestamp(),
  constraint pauses_once unique (principal, task_id, by_admin),
  constraint pauses_task_of_a_key check (principal <> '' or task_id = '')
);

comment on table gateledger_private.pauses is
  'What is paused. An owner''s pause and an admin''s are two rows, so that lifting one leaves the other.';
comment on column gateledger_private.pauses.principal is 'The key, or blank for the whole gate.';
comment on column gateledger_private.pauses.task_id is 'The task, or blank for all of them.';

create table gateledger_private.quotas (
  principal text primary key,
  bytes_a_day bigint not null default 2147483648,
  bytes_stored bigint not null default 0,
  resets_at timestamptz not null default '-infinity'
);

comment on table gateledger_private.quotas is
  'Each key''s limit, and what it stored in its latest day. The sealer counts it, so no request writes here.';
comment on column gateledger_private.quotas.resets_at is 'The end of the day that bytes_stored is of.';

insert into gateledger_private.quotas (principal) select 'key:' || id from gateledger_private.api_keys;

alter table gateledger_private.api_keys add column over_quota_until timestamptz;
comment on column gateledger_private.api_keys.over_quota_until is
  'Copied from quotas, so that a call learns it from the row that it reads anyway.';
