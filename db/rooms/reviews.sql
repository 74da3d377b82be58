-- What a reviewer reads: the inbox, and a thread.

\if :new_version
\ir ../types/inbox_filter.sql
\endif

\ir ../functions/reviews/subject_words.sql
\ir ../indexes/reviews.sql
\ir ../functions/reviews/risk_rank.sql
\ir ../functions/reviews/matching_threads.sql
\ir ../functions/reviews/inbox.sql
\ir ../functions/reviews/identical_threads.sql
\ir ../functions/reviews/thread_json.sql
\ir ../functions/reviews/list_reviews.sql

\ir ../functions/reviews/thread_to_read.sql
\ir ../functions/reviews/earlier_rejection.sql
\ir ../functions/reviews/thread_outcome.sql
\ir ../functions/reviews/review_json.sql
\ir ../functions/reviews/verdict_json.sql
\ir ../functions/reviews/similar_verdicts.sql
\ir ../functions/reviews/verdicts_on_tool.sql
\ir ../functions/reviews/unpacked_bytes.sql
\ir ../functions/reviews/with_member.sql
\ir ../functions/reviews/json_changes.sql
\ir ../functions/reviews/revisions_json.sql
\ir ../functions/reviews/timeline_items.sql
\ir ../functions/reviews/timeline_length.sql
\ir ../functions/reviews/task_timeline.sql
\ir ../functions/reviews/get_review.sql

grant execute on function gateledger.list_reviews, gateledger.get_review to gateledger_human;
