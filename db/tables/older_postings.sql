create table gateledger_private.older_postings (
  base bigint not null,
  word text collate "C" not null,
  gate text not null,
  offsets integer[] not null,
  primary key (word, gate, base)
);

comment on table gateledger_private.older_postings is
  'Runs of a common word''s postings, which never change. Each posting is the base plus an offset, to halve its size.';
