create table gateledger_private.import_files (
  run_id uuid references gateledger_private.import_runs on delete cascade,
  name text,
  report jsonb not null,
  primary key (run_id, name)
);

comment on table gateledger_private.import_files is
  'What became of each file of an unfinished run. finish_import folds these rows into the run''s report.';
