create table gateledger_private.seals (
  leaf_index bigint primary key constraint seals_index_from_zero check (leaf_index >= 0),
  row_id bigint not null,
  kind text not null,
  leaf_hash bytea not null,
  constraint seals_once unique (kind, row_id)
);

comment on table gateledger_private.seals is
  'The leaves of the Merkle tree in order, append-only. There is no foreign key: a seal must outlive a removed row.';
