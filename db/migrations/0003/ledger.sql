-- A correction knows its original. The backfill marks those that exist.
alter table gateledger_private.decision_marks
  add column original_id bigint,
  drop constraint decision_marks_kind_known,
  add constraint decision_marks_kind_known check (kind in ('correction', 'note', 'retraction', 'replacement'));
create index decision_marks_original on gateledger_private.decision_marks
  (original_id, decision_id) where original_id is not null;
comment on column gateledger_private.decision_marks.original_id is
  'A rating that corrects another is marked as a replacement, with the rating that its chain of corrections began at.';

-- An outcome can be retracted.
alter table gateledger_private.outcomes
  add column retracts_id bigint references gateledger_private.outcomes,
  add column reason text;
create unique index outcomes_retracted_once on gateledger_private.outcomes (retracts_id) where retracts_id is not null;
comment on column gateledger_private.outcomes.retracts_id is
  'Set in a row that takes an earlier one back, and reports nothing itself.';

-- A rating and an outcome keep their order within one transaction.
alter table gateledger_private.gate_decisions alter column recorded_at set default pg_catalog.clock_timestamp();
alter table gateledger_private.outcomes alter column recorded_at set default pg_catalog.clock_timestamp();
