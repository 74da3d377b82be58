insert into gateledger_private.thread_counts (threads)
select count(*) from gateledger_private.review_threads having count(*) > 0;
