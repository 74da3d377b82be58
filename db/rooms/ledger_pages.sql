-- The data of the ledger's pages: the list, its download, a decision and the charts.

\ir ../functions/ledger_pages/page_filters.sql
\ir ../functions/ledger_pages/ledger_page.sql
\ir ../functions/ledger_pages/decision_id.sql
\ir ../functions/ledger_pages/decision_page.sql
\ir ../functions/ledger_pages/download_ids.sql
\ir ../functions/ledger_pages/download_rows.sql
\ir ../functions/ledger_pages/chart_periods.sql
\ir ../functions/ledger_pages/chart_series.sql
\ir ../functions/ledger_pages/calibration_page.sql

grant execute on function
  gateledger_app.ledger_page, gateledger_app.decision_id, gateledger_app.decision_page, gateledger_app.download_ids,
  gateledger_app.download_rows, gateledger_app.calibration_page
  to gateledger_human;
