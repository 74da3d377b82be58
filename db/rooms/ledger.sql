-- Recording ratings, and people's notes on them.

\if :fresh
\ir ../tables/gates.sql
\ir ../tables/sessions.sql
\ir ../tables/gate_decisions.sql
\ir ../tables/gate_decision_feedbacks.sql
\ir ../tables/decision_tallies.sql
\ir ../tables/decision_marks.sql
\endif

\ir ../views/gates.sql
\ir ../views/superseded.sql
\ir ../views/decisions.sql
\ir ../views/notes.sql
\ir ../functions/ledger/normalize_surface.sql
\ir ../functions/ledger/resolve_gate.sql
\ir ../functions/ledger/readable_gate.sql
\ir ../functions/ledger/writable_gate.sql
\ir ../functions/ledger/add_gate.sql
\ir ../functions/ledger/first_url.sql
\ir ../functions/ledger/is_feedback_key.sql
\ir ../functions/ledger/masked_json.sql
\ir ../functions/ledger/holds_feedback_key.sql
\ir ../functions/ledger/member_path.sql
\ir ../functions/ledger/scrub.sql
\ir ../functions/ledger/unlikely_date_warning.sql
\ir ../functions/ledger/draft_decision.sql
\ir ../functions/ledger/cited_decision.sql
\ir ../functions/ledger/check_correction.sql
\ir ../functions/ledger/draft_retraction.sql
\ir ../functions/ledger/register_session.sql
\ir ../functions/ledger/delete_session.sql
\ir ../functions/ledger/decisions_on.sql
\ir ../functions/ledger/original_id.sql
\ir ../functions/ledger/versions_of.sql
\ir ../functions/ledger/known_surfaces.sql
\ir ../functions/ledger/known_verdicts.sql
\ir ../functions/ledger/surfaces_around.sql
\ir ../functions/ledger/new_surface_warning.sql
\ir ../functions/ledger/latest_verdicts.sql
\ir ../functions/ledger/new_verdict_warning.sql
\ir ../functions/ledger/near_artifact.sql
\ir ../functions/ledger/new_artifact_warning.sql
\ir ../functions/ledger/second_correction_warning.sql
\ir ../functions/ledger/note_json.sql
\ir ../functions/ledger/decision_json.sql
\ir ../functions/ledger/replayed_decision_id.sql
\ir ../functions/ledger/insert_decision.sql
\ir ../functions/ledger/record_decision.sql
\ir ../functions/ledger/add_note.sql
\ir ../functions/ledger/merge_tallies.sql
\ir ../triggers/guard_decision.sql
\ir ../triggers/clear_session.sql
\ir ../triggers/scrub_decision.sql
\ir ../views/due_marks.sql
\ir ../triggers/mark_note.sql
\ir ../triggers/keep_ledger.sql
\ir ../views/ledger_leaves.sql

grant select on
  gateledger.decisions, gateledger.notes, gateledger.gates
  to gateledger_reader, gateledger_recorder, gateledger_human, gateledger_admin;
grant execute on function
  gateledger.normalize_surface
  to gateledger_reader, gateledger_recorder, gateledger_human, gateledger_admin;
grant execute on function gateledger.record_decision to gateledger_recorder;
grant execute on function gateledger.add_note to gateledger_human;
grant execute on function gateledger.add_gate, gateledger.delete_session to gateledger_admin;
