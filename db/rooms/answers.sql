-- A person's answer to a thread, and the rules on who may give it.

\ir ../functions/answers/record_precedent.sql
\ir ../functions/answers/review_thread.sql
\ir ../triggers/keep_reviews.sql
\ir ../views/review_leaves.sql

grant execute on function gateledger.review_thread to gateledger_human;
