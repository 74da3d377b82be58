-- What an auditor reads: the views, the metrics and the Activity page.

\if :fresh
\ir ../tables/activity_tallies.sql
\endif

\ir ../views/activity_requests.sql
\ir ../views/activity_threads.sql
\ir ../views/activity_tallied_rows.sql
\ir ../functions/activity/tally_leaves.sql
\ir ../triggers/activity_tally.sql
\ir ../views/activity_metrics.sql
\ir ../functions/activity/scrape.sql
\ir ../functions/activity/request_statuses.sql
\ir ../functions/activity/activity_filter.sql
\ir ../functions/activity/holds_text.sql
\ir ../functions/activity/activity_page.sql
\ir ../functions/activity/administration_page.sql

grant select on
  gateledger.requests, gateledger.threads, gateledger.reviews, gateledger.events, gateledger.token_uses,
  gateledger.metrics
  to gateledger_admin;
grant execute on function gateledger_app.scrape to gateledger_reader, gateledger_recorder, gateledger_requester;
grant execute on function gateledger_app.activity_page, gateledger_app.administration_page to gateledger_human;

-- This room is the last, so by now the readers have all of their grants.
\ir ../install/grant_to_auditors.sql
