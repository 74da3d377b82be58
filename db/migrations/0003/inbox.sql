drop table gateledger_private.thread_counts;
drop index if exists gateledger_private.review_threads_open_by_risk;
