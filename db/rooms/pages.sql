-- What every page shares, and the data of the reviews' and people's pages. How it looks is not decided here.

\if :fresh
\ir ../tables/sent_forms.sql
\endif

\ir ../functions/pages/viewer.sql
\ir ../functions/pages/claim_form.sql
\ir ../functions/pages/finish_form.sql
\ir ../functions/pages/form_was_sent.sql
\ir ../functions/pages/pretty_json.sql
\ir ../functions/pages/integer_parameter.sql
\ir ../functions/pages/people_page.sql
\ir ../functions/pages/reviews_page.sql
\ir ../functions/pages/review_page.sql

grant execute on function
  gateledger_app.viewer, gateledger_app.claim_form, gateledger_app.finish_form, gateledger_app.form_was_sent,
  gateledger_app.reviews_page, gateledger_app.review_page, gateledger_app.people_page
  to gateledger_human;
