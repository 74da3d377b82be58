create type gateledger_private.precedent_term as (
  word text collate "C",
  weight float8,
  evidence float8,
  postings bigint[]
);

comment on type gateledger_private.precedent_term is
  'A word of a draft. Its weight orders the entries that hold it. One is alike once its words'' evidence reaches 1.';
