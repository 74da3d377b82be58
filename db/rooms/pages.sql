-- The data of each page. How it looks is not decided here.

\ir ../functions/pages/viewer.sql
\ir ../functions/pages/pretty_json.sql
\ir ../functions/pages/integer_parameter.sql
\ir ../functions/pages/ledger_page.sql
\ir ../functions/pages/decision_id.sql
\ir ../functions/pages/decision_page.sql
\ir ../functions/pages/people_page.sql
\ir ../functions/pages/download_ids.sql
\ir ../functions/pages/download_rows.sql
\ir ../functions/pages/reviews_page.sql
\ir ../functions/pages/review_page.sql
\ir ../functions/pages/chart_periods.sql
\ir ../functions/pages/chart_series.sql
\ir ../functions/pages/calibration_page.sql

grant execute on function
  gateledger_app.viewer, gateledger_app.ledger_page, gateledger_app.decision_id, gateledger_app.decision_page,
  gateledger_app.download_ids, gateledger_app.download_rows, gateledger_app.reviews_page, gateledger_app.review_page,
  gateledger_app.calibration_page, gateledger_app.people_page
  to gateledger_human;
