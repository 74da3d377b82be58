-- A person's answer to a thread, and the rules on who may give it.

\ir ../functions/answers/proposal_seen.sql
\ir ../functions/answers/answer_refusal.sql
\ir ../functions/answers/standing_on_offer.sql
\ir ../functions/answers/voters.sql
\ir ../functions/answers/answer_options.sql
\ir ../functions/answers/as_approval.sql
\ir ../functions/answers/insert_review.sql
\ir ../functions/answers/record_vote.sql
\ir ../functions/answers/record_precedent.sql
\ir ../functions/answers/review_thread.sql
\ir ../functions/answers/may_withdraw.sql
\ir ../functions/answers/withdraw_approval.sql
\ir ../functions/answers/rejudge_threads.sql
\ir ../triggers/keep_reviews.sql
\ir ../views/review_leaves.sql

grant execute on function gateledger.review_thread, gateledger.withdraw_approval to gateledger_human;
