-- What every page shares, and the data of the reviews' and people's pages. How it looks is not decided here.

\if :fresh
\ir ../tables/sent_forms.sql
\endif

\ir ../functions/pages/viewer.sql
\ir ../functions/pages/claim_form.sql
\ir ../functions/pages/finish_form.sql
\ir ../functions/pages/form_was_sent.sql
\ir ../functions/pages/integer_parameter.sql
\ir ../functions/pages/text_parameter.sql
\ir ../functions/pages/boolean_parameter.sql
\ir ../functions/pages/seconds_parameter.sql

\ir ../functions/pages/people_page.sql

\ir ../functions/pages/parse_inbox_filter.sql
\ir ../functions/pages/inbox_row.sql
\ir ../functions/pages/reviews_page.sql
\ir ../functions/pages/next_thread.sql
\ir ../functions/pages/revision_seen.sql
\ir ../functions/pages/review_page.sql
\ir ../functions/pages/together_page.sql
\ir ../functions/pages/live_approvals.sql
\ir ../functions/pages/approvals_page.sql

grant execute on function
  gateledger_app.viewer, gateledger_app.claim_form, gateledger_app.finish_form, gateledger_app.form_was_sent,
  gateledger_app.people_page, gateledger_app.reviews_page, gateledger_app.next_thread, gateledger_app.review_page,
  gateledger_app.together_page, gateledger_app.approvals_page, gateledger_app.seconds_parameter
  to gateledger_human;
