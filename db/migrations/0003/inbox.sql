drop table gateledger_private.thread_counts;
drop index if exists gateledger_private.review_threads_open_by_risk;
-- It is made again, on another key.
drop index if exists gateledger_private.review_threads_open_by_call;
