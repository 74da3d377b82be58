create table gateledger_private.import_runs (
  id uuid primary key default pg_catalog.gen_random_uuid(),
  source text not null,
  pins jsonb,
  include_recorded_live boolean not null,
  dry_run boolean not null,
  started_by text not null default session_user,
  started_at timestamptz not null default pg_catalog.clock_timestamp(),
  finished_at timestamptz,
  status text not null default 'unfinished'
    constraint import_runs_status_known check (status in ('unfinished', 'completed', 'failed')),
  error text,
  report jsonb,
  fields jsonb,
  date_order text constraint import_runs_date_order_known check (date_order in ('dmy', 'mdy')),
  constraint import_runs_finished_whole check (
    (status = 'unfinished') = (finished_at is null) and (status = 'unfinished') = (report is null)
  )
);

create index import_runs_failed on gateledger_private.import_runs (finished_at) where status = 'failed';

comment on table gateledger_private.import_runs is 'Each import. A dry run has a row only until it finishes.';
comment on column gateledger_private.import_runs.id is 'Random, so that a dry run does not even advance a sequence.';
