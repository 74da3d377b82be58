create type gateledger_private.inbox_filter as (
  closed boolean,
  tool text,
  agent text,
  risk text,
  query text,
  mine boolean
);

comment on type gateledger_private.inbox_filter is 'Which threads the inbox lists. A null asks for nothing.';
