-- The reviewer's side of the gate: the inbox, a thread, and answering it.

\ir ../functions/reviews/record_precedent.sql
\ir ../functions/reviews/review_thread.sql
\ir ../functions/reviews/thread_json.sql
\ir ../functions/reviews/list_reviews.sql
\ir ../functions/reviews/json_changes.sql
\ir ../functions/reviews/revisions_json.sql
\ir ../functions/reviews/task_timeline.sql
\ir ../functions/reviews/get_review.sql
\ir ../triggers/keep_reviews.sql
\ir ../views/review_leaves.sql

grant execute on function gateledger.list_reviews, gateledger.get_review, gateledger.review_thread to gateledger_human;
