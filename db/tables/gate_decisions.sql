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
    check (is_retraction is null or (is_retraction and corrects_id is not null and decision is null))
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
