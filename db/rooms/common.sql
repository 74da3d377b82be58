-- Errors, and checks on text, numbers, dates and JSON.

\ir ../views/error_codes.sql
\ir ../functions/common/extension_functions.sql
\ir ../functions/common/fail.sql
\ir ../functions/common/trimmed.sql
\ir ../functions/common/fold.sql
\ir ../functions/common/clip.sql
\ir ../functions/common/invisible_pattern.sql
\ir ../functions/common/visible.sql
\ir ../functions/common/quoted.sql
\ir ../functions/common/nearest.sql
\ir ../functions/common/did_you_mean.sql
\ir ../functions/common/checked_text.sql
\ir ../functions/common/checked_choice.sql
\ir ../functions/common/checked_integer.sql
\ir ../functions/common/checked_json.sql
\ir ../functions/common/duplicate_key.sql
\ir ../functions/common/json_parts.sql
\ir ../functions/common/parse_json.sql
\ir ../functions/common/parse_boolean.sql
\ir ../functions/common/parse_date.sql
\ir ../functions/common/date_problem.sql
\ir ../functions/common/utc.sql
\ir ../functions/common/commit_durably.sql
\ir ../functions/common/unknown_name_warnings.sql
\ir ../functions/common/pagination.sql
\ir ../functions/common/add_warnings.sql
\ir ../functions/common/parse_scalar.sql
\ir ../functions/common/coerce_list.sql
\ir ../functions/common/coerce_argument.sql
\ir ../functions/common/like_literal.sql

grant select on
  gateledger.error_codes
  to gateledger_reader, gateledger_recorder, gateledger_requester, gateledger_human, gateledger_admin;
grant execute on function gateledger_app.add_warnings to gateledger_reader, gateledger_recorder, gateledger_requester;
