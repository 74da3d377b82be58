alter table gateledger_private.review_threads
  drop constraint review_threads_approval_known,
  add constraint review_threads_approval_known
    check (approval in ('unspent', 'spent', 'withdrawn', 'lapsed', 'voided'));
