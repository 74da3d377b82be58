-- Imports of JSON ledger files.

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

create table gateledger_private.import_files (
  run_id uuid references gateledger_private.import_runs on delete cascade,
  name text,
  report jsonb not null,
  primary key (run_id, name)
);

comment on table gateledger_private.import_files is
  'What became of each file of an unfinished run. finish_import folds these rows into the run''s report.';

create table gateledger_private.import_cursor (
  gate text references gateledger_private.gates,
  surface text,
  name text,
  hash text not null,
  options jsonb not null,
  report jsonb not null,
  primary key (gate, surface, name)
);

comment on table gateledger_private.import_cursor is
  'The files that need no second reading, with what one would report. Emptying it costs time and nothing else.';

create table gateledger_private.import_rehearsals (
  run_id uuid not null references gateledger_private.import_runs on delete cascade,
  decision_id bigint not null,
  source_key text,
  content jsonb not null
);

-- With no primary key, a publication could not otherwise carry its deletes.
alter table gateledger_private.import_rehearsals replica identity full;

create index import_rehearsals_decision on gateledger_private.import_rehearsals (run_id, decision_id);

comment on table gateledger_private.import_rehearsals is
  'What a dry run in progress would have written, so that its later files are judged as a real run''s would be.';
comment on column gateledger_private.import_rehearsals.decision_id is 'Negative for a decision that is only rehearsed.';
comment on column gateledger_private.import_rehearsals.source_key is 'Null for a note on that decision.';
