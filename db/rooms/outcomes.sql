-- What happened to an artifact after it was rated.

\if :fresh
\ir ../tables/outcomes.sql
\endif

\ir ../views/outcomes.sql
\ir ../functions/outcomes/outcome_json.sql
\ir ../functions/outcomes/outcomes_of.sql
\ir ../functions/outcomes/checked_moment.sql
\ir ../functions/outcomes/checked_web_address.sql
\ir ../functions/outcomes/check_outcome_count.sql
\ir ../functions/outcomes/replayed_outcome.sql
\ir ../functions/outcomes/current_rating.sql
\ir ../functions/outcomes/uncounted_warning.sql
\ir ../functions/outcomes/new_outcome_warning.sql
\ir ../functions/outcomes/record_outcome.sql
\ir ../functions/outcomes/retract_outcome.sql
\ir ../triggers/keep_outcomes.sql
\ir ../views/outcome_leaves.sql

grant select on gateledger.outcomes to gateledger_reader, gateledger_recorder, gateledger_human, gateledger_admin;
grant execute on function gateledger.record_outcome, gateledger.retract_outcome to gateledger_recorder;
