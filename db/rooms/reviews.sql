-- What a reviewer reads: the inbox, and a thread.

\ir ../functions/reviews/thread_json.sql
\ir ../functions/reviews/list_reviews.sql
\ir ../functions/reviews/json_changes.sql
\ir ../functions/reviews/revisions_json.sql
\ir ../functions/reviews/task_timeline.sql
\ir ../functions/reviews/get_review.sql

grant execute on function gateledger.list_reviews, gateledger.get_review to gateledger_human;
