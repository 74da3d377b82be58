alter table gateledger_private.review_threads
  drop constraint review_threads_approval_known,
  add constraint review_threads_approval_known
    check (approval in ('unspent', 'spent', 'withdrawn', 'lapsed', 'voided'));

alter table gateledger_private.review_threads add column waited_until timestamptz;
comment on column gateledger_private.review_threads.waited_until is
  'Until when its agent said that it would wait for the answer. Null if it never said.';
