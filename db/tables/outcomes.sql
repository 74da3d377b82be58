create table gateledger_private.outcomes (
  id bigint generated always as identity primary key,
  gate text not null references gateledger_private.gates,
  artifact_url text not null,
  outcome text not null constraint outcomes_outcome_length check (pg_catalog.length(outcome) between 1 and 100),
  occurred_at timestamptz,
  evidence_url text,
  principal text not null,
  recorded_by text not null,
  recorded_via text not null constraint outcomes_via_known check (recorded_via in ('mcp', 'api', 'sql')),
  recorded_at timestamptz not null default pg_catalog.clock_timestamp(),
  idempotency_key text,
  retracts_id bigint references gateledger_private.outcomes,
  reason text
);

create unique index outcomes_idempotency on gateledger_private.outcomes
  (principal, idempotency_key) where idempotency_key is not null;
create unique index outcomes_retracted_once on gateledger_private.outcomes (retracts_id) where retracts_id is not null;
-- A hash index, because a URL can be longer than a btree entry.
create index outcomes_artifact on gateledger_private.outcomes using hash (artifact_url);

comment on table gateledger_private.outcomes is
  'What happened to an artifact after it was rated, as a program reported it. Append-only.';
comment on column gateledger_private.outcomes.occurred_at is 'Null when the caller did not say.';
comment on column gateledger_private.outcomes.retracts_id is
  'Set in a row that takes an earlier one back, and reports nothing itself.';
