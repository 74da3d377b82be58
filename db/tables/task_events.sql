create table gateledger_private.task_events (
  id bigint generated always as identity primary key,
  principal text not null,
  task_id text not null,
  thread_id text,
  source text not null constraint task_events_source_known check (source in ('agent', 'gate')),
  event_type text not null,
  event_summary text,
  payload jsonb not null default '{}',
  created_at timestamptz not null default pg_catalog.clock_timestamp(),
  marker text
);

create index task_events_task on gateledger_private.task_events (principal, task_id, id);

comment on table gateledger_private.task_events is
  'What agents logged about their tasks, and each expiry and cancellation. Append-only.';
comment on column gateledger_private.task_events.marker is 'The text that stands for each redacted value in this row.';
