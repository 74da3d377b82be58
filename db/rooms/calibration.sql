-- How a gate has rated a surface.

\ir ../views/verdict_counts.sql
\ir ../functions/calibration/rating_json.sql
\ir ../functions/calibration/latest_notes.sql
\ir ../functions/calibration/verdict_mix.sql
\ir ../functions/calibration/verdict_outcomes.sql
\ir ../functions/calibration/get_gate_calibration.sql
\ir ../functions/calibration/list_gate_surfaces.sql

grant execute on function
  gateledger.get_gate_calibration, gateledger.list_gate_surfaces
  to gateledger_reader, gateledger_recorder, gateledger_human, gateledger_admin;
