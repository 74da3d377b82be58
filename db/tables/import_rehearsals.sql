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
