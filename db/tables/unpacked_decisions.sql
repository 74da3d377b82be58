create table gateledger_private.unpacked_decisions (
  id bigint primary key
);

comment on table gateledger_private.unpacked_decisions is
  'The few newest decisions, not yet in text_packs or the vocabulary. Every text search reads their entries directly.';
