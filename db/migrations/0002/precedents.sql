-- Outcomes.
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
  recorded_at timestamptz not null default pg_catalog.now(),
  idempotency_key text
);

create unique index outcomes_idempotency on gateledger_private.outcomes
  (principal, idempotency_key) where idempotency_key is not null;
-- A hash index, because a URL can be longer than a btree entry.
create index outcomes_artifact on gateledger_private.outcomes using hash (artifact_url);

comment on table gateledger_private.outcomes is
  'What happened to an artifact after it was rated, as a program reported it. Append-only.';
comment on column gateledger_private.outcomes.occurred_at is 'Null when the caller did not say.';

-- Retractions are marked.
alter table gateledger_private.decision_marks
  drop constraint decision_marks_kind_known,
  add constraint decision_marks_kind_known check (kind in ('correction', 'note', 'retraction'));
comment on column gateledger_private.decision_marks.source_id is
  'The id of the correcting decision, or of the note. A retraction is marked too, as a row that is no rating.';

-- The text index leaves the writers' path, and learns what ranking needs. The backfill writes it again.
drop index gateledger_private.gate_decisions_words;
drop index if exists gateledger_private.gate_decisions_artifact_trigrams;
drop function gateledger_private.index_words;
drop table gateledger_private.unpacked_decisions, gateledger_private.vocabulary;
truncate gateledger_private.text_packs;
comment on column gateledger_private.text_packs.pack is
  'The decisions'' id / 16. One that joins a large pack late gets a second row.';

create table gateledger_private.index_queue (
  id bigint primary key,
  gate text not null,
  principal text not null,
  bytes integer not null,
  queued_at timestamptz not null default pg_catalog.now()
) with (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 2000);

create index index_queue_principal on gateledger_private.index_queue (principal, id);

comment on table gateledger_private.index_queue is
  'The decisions that wait to be indexed. Every search reads their entries directly, so a delay changes no result.';

create table gateledger_private.vocabulary (
  word text collate "C" not null,
  gate text not null,
  entries integer not null,
  postings bigint[] not null,
  primary key (word, gate)
) with (autovacuum_vacuum_scale_factor = 0.05);

comment on table gateledger_private.vocabulary is
  'Each word of a gate''s indexed entries, and how many hold it. A posting says which: see posting().';
comment on column gateledger_private.vocabulary.postings is
  'The last few. The others have moved to older_postings, so that adding one rewrites little.';

create table gateledger_private.older_postings (
  base bigint not null,
  word text collate "C" not null,
  gate text not null,
  offsets integer[] not null,
  primary key (word, gate, base)
);

comment on table gateledger_private.older_postings is
  'Runs of a common word''s postings, which never change. Each posting is the base plus an offset, to halve its size.';

create table gateledger_private.indexed_totals (
  gate text primary key,
  entries bigint not null,
  bytes bigint not null
);

comment on table gateledger_private.indexed_totals is
  'How many of a gate''s entries are indexed, and their size. Ranking sets rarity and length against these.';
