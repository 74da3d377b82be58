create table gateledger_private.seal_head (
  only_row boolean primary key default true constraint seal_head_one_row check (only_row),
  size bigint not null default 0,
  peaks bytea[] not null default '{}'
);

insert into gateledger_private.seal_head default values;

comment on table gateledger_private.seal_head is
  'The tree as sealing left it. Whoever locks this one row is the sealer.';
comment on column gateledger_private.seal_head.peaks is
  'The roots of the complete subtrees, largest first: one for each bit that is set in size.';
