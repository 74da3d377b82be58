create table gateledger_private.vocabulary (
  word text collate "C" not null,
  gate text not null,
  entries integer not null,
  postings bigint[] not null,
  primary key (word, gate)
) with (autovacuum_vacuum_scale_factor = 0.05);

comment on table gateledger_private.vocabulary is
  'Each word of a gate''s indexed entries, and how many hold it. A posting says which: see posting().';
comment on column gateledger_private.vocabulary.postings is
  'The last few. The others have moved to older_postings, so that adding one rewrites little.';
