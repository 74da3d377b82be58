create table gateledger_private.indexed_totals (
  gate text primary key,
  entries bigint not null,
  bytes bigint not null
);

comment on table gateledger_private.indexed_totals is
  'How many of a gate''s entries are indexed, and their size. Ranking sets rarity and length against these.';
