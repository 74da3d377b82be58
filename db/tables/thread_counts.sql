create table gateledger_private.thread_counts (
  id bigint generated always as identity primary key,
  threads bigint not null
);

comment on table gateledger_private.thread_counts is
  'How many threads were ever opened: the sum of its rows. Writers add rows, so none waits for a counter.';
