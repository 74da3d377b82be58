-- The ledger: ratings, people's notes and outcomes, with the counts that are kept of them.

create table gateledger_private.gates (
  name text primary key constraint gates_name_plain check (name collate "C" ~ '^[a-z][a-z0-9_]{0,62}$'),
  artifact_key text not null,
  aliases text[] not null default '{}',
  reserved boolean not null default false
);

insert into gateledger_private.gates (name, artifact_key, aliases, reserved) values
  ('pr_merge', 'pr', '{pr,pr_gate,pr_merge_gate}', false),
  ('issue_work', 'issue', '{issue,issue_gate,issue_work_gate}', false),
  ('tool_call', 'thread', '{}', true);

comment on table gateledger_private.gates is 'The gates that a decision can belong to.';
comment on column gateledger_private.gates.artifact_key is 'The key of an entry that holds the rated URL.';
comment on column gateledger_private.gates.reserved is 'Written by the approval gate alone.';

create table gateledger_private.sessions (
  id text not null constraint sessions_id_length check (pg_catalog.length(id) between 1 and 200),
  first_seen_at timestamptz not null default pg_catalog.now()
);

-- With no primary key, a publication could not otherwise carry its deletes.
alter table gateledger_private.sessions replica identity full;

-- Not unique: a writer would have to wait for any open transaction that was first to use the same session.
create index sessions_id on gateledger_private.sessions (id);

comment on table gateledger_private.sessions is 'The agent sessions that have recorded a decision, each at least once.';

create table gateledger_private.gate_decisions (
  id bigint generated always as identity primary key,
  gate text not null references gateledger_private.gates,
  surface text not null
    constraint gate_decisions_surface_length check (pg_catalog.length(surface) between 1 and 200),
  artifact_url text,
  producing_session_url text,
  decided_at date constraint gate_decisions_date_finite check (pg_catalog.isfinite(decided_at)),
  decision text
    constraint gate_decisions_decision_length check (pg_catalog.length(decision) between 1 and 200),
  title text,
  writing_session_id text,
  principal text not null default pg_catalog.concat('login:', session_user),
  recorded_by text not null default session_user,
  recorded_via text not null default 'sql'
    constraint gate_decisions_via_known check (recorded_via in ('import', 'mcp', 'api', 'sql')),
  recorded_at timestamptz not null default pg_catalog.clock_timestamp(),
  corrects_id bigint references gateledger_private.gate_decisions
    constraint gate_decisions_corrects_earlier check (corrects_id < id),
  idempotency_key text,
  source_key text,
  payload jsonb not null
    constraint gate_decisions_payload_object check (pg_catalog.jsonb_typeof(payload) = 'object'),
  is_retraction boolean constraint gate_decisions_retraction_whole
    check (is_retraction is null or (is_retraction and corrects_id is not null and decision is null)),
  owner text,
  requirements jsonb,
  salt uuid,
  contents_digest bytea,
  erasure_id bigint
);

create unique index gate_decisions_idempotency on gateledger_private.gate_decisions
  (principal, idempotency_key) where idempotency_key is not null;
create unique index gate_decisions_source on gateledger_private.gate_decisions
  (source_key) where source_key is not null;
-- These four are read backwards. Growing at their end, they keep their pages full. People's reviews may far outnumber
-- the ratings, and are indexed apart so that a search of ratings reads none.
create index gate_decisions_newest on gateledger_private.gate_decisions
  (decided_at nulls first, id) where gate <> 'tool_call';
create index gate_decisions_newest_reviews on gateledger_private.gate_decisions
  (decided_at nulls first, id) where gate = 'tool_call';
create index gate_decisions_surface on gateledger_private.gate_decisions
  (surface, decided_at nulls first, id) where gate <> 'tool_call';
create index gate_decisions_surface_gate on gateledger_private.gate_decisions
  (surface, gate, decided_at nulls first, id);
-- A hash index, because a URL can be longer than a btree entry.
create index gate_decisions_artifact on gateledger_private.gate_decisions using hash (artifact_url);
-- An import knows a live row that has no artifact by its content.
create index gate_decisions_no_artifact on gateledger_private.gate_decisions using hash (payload)
  where artifact_url is null and recorded_via <> 'import' and gate <> 'tool_call';
create index gate_decisions_corrects on gateledger_private.gate_decisions
  (corrects_id, id) where corrects_id is not null;
create index gate_decisions_session on gateledger_private.gate_decisions
  (writing_session_id) where writing_session_id is not null;

comment on table gateledger_private.gate_decisions is
  'The ledger: one rating a row, append-only. The searchable columns are copies out of payload.';
comment on column gateledger_private.gate_decisions.principal is
  'The caller''s stable id, which owns the idempotency key.';
comment on column gateledger_private.gate_decisions.source_key is 'An imported entry''s place in its archive.';
comment on column gateledger_private.gate_decisions.is_retraction is
  'True in a row that withdraws the one that it corrects, and is no rating itself. Otherwise null.';
comment on column gateledger_private.gate_decisions.owner is
  'In a verdict on an owned key''s call, its owner. With its thread''s requirements, that says who sees it.';

create table gateledger_private.gate_decision_feedbacks (
  id bigint generated always as identity primary key,
  gate_decision_id bigint not null references gateledger_private.gate_decisions,
  verdict text not null
    constraint gate_decision_feedbacks_verdict_length check (pg_catalog.length(verdict) between 1 and 200),
  note text constraint gate_decision_feedbacks_note_length check (pg_catalog.length(note) <= 20000),
  received_at date,
  author text,
  channel text not null
    constraint gate_decision_feedbacks_channel_known check (channel in ('web_ui', 'imported')),
  recorded_at timestamptz not null default pg_catalog.now(),
  constraint gate_decision_feedbacks_signed check (channel = 'imported' or author is not null)
);

create index gate_decision_feedbacks_decision on gateledger_private.gate_decision_feedbacks (gate_decision_id);

comment on table gateledger_private.gate_decision_feedbacks is
  'People''s notes on decisions, append-only. No function open to agents writes here.';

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

create table gateledger_private.decision_tallies (
  id bigint generated always as identity,
  gate text not null,
  surface text not null,
  decision text,
  decisions bigint not null,
  owner text,
  requirements jsonb,
  primary key (surface, id)
);

comment on table gateledger_private.decision_tallies is
  'How many decisions each gate, surface and verdict has: the sum of its rows. Writers add rows, so none '
  'waits for a counter.';

create table gateledger_private.decision_marks (
  gate text not null,
  surface text not null,
  decision_id bigint not null,
  decision text,
  kind text not null
    constraint decision_marks_kind_known check (kind in ('correction', 'note', 'retraction', 'replacement')),
  source_id bigint not null,
  received_at date,
  original_id bigint,
  primary key (surface, gate, kind, source_id)
);

create index decision_marks_original on gateledger_private.decision_marks
  (original_id, decision_id) where original_id is not null;

comment on table gateledger_private.decision_marks is
  'Each correction and note, filed under the surface of the decision that it concerns, so that calibration '
  'reads no other.';
comment on column gateledger_private.decision_marks.source_id is
  'The id of the correcting decision, or of the note. A retraction is marked too, as a row that is no rating.';
comment on column gateledger_private.decision_marks.original_id is
  'A rating that corrects another is marked as a replacement, with the rating that its chain of corrections began at.';
