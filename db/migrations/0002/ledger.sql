-- A session may have several rows, so that its first use keeps no other writer waiting.
alter table gateledger_private.gate_decisions drop constraint gate_decisions_writing_session_id_fkey;
alter table gateledger_private.sessions drop constraint sessions_pkey;
alter table gateledger_private.sessions replica identity full;
create index sessions_id on gateledger_private.sessions (id);
comment on table gateledger_private.sessions is 'The agent sessions that have recorded a decision, each at least once.';

-- Retractions.
alter table gateledger_private.gate_decisions add column is_retraction boolean
  constraint gate_decisions_retraction_whole
  check (is_retraction is null or (is_retraction and corrects_id is not null and decision is null));
comment on column gateledger_private.gate_decisions.is_retraction is
  'True in a row that withdraws the one that it corrects, and is no rating itself. Otherwise null.';

-- Reviews are indexed apart from ratings, and a decision's corrections in order.
drop index gateledger_private.gate_decisions_newest, gateledger_private.gate_decisions_surface,
  gateledger_private.gate_decisions_corrects;
create index gate_decisions_newest on gateledger_private.gate_decisions
  (decided_at nulls first, id) where gate <> 'tool_call';
create index gate_decisions_newest_reviews on gateledger_private.gate_decisions
  (decided_at nulls first, id) where gate = 'tool_call';
create index gate_decisions_surface on gateledger_private.gate_decisions
  (surface, decided_at nulls first, id) where gate <> 'tool_call';
create index gate_decisions_corrects on gateledger_private.gate_decisions
  (corrects_id, id) where corrects_id is not null;

-- An import can be told which keys hold an entry's fields, and how to read its dates.
alter table gateledger_private.import_runs
  add column fields jsonb,
  add column date_order text constraint import_runs_date_order_known check (date_order in ('dmy', 'mdy'));
