-- The copies that make text search and precedents quick. All of it can be rebuilt from the ledger.

create table gateledger_private.index_queue (
  id bigint primary key,
  gate text not null,
  principal text not null,
  bytes integer not null,
  queued_at timestamptz not null default pg_catalog.now()
) with (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 2000);

create index index_queue_principal on gateledger_private.index_queue (principal, id);

comment on table gateledger_private.index_queue is
  'The decisions that wait to be indexed. Every search reads their entries directly, so a delay changes no result.';

create table gateledger_private.text_packs (
  pack bigint not null,
  ids bigint[] not null,
  texts text[] collate "C" not null,
  primary key (pack, ids)
);

-- Phrases are checked against this copy, and lz4 unpacks it several times faster than the default.
do $$
begin
  alter table gateledger_private.text_packs alter column texts set compression lz4;
exception when feature_not_supported then
  null;
end
$$;

comment on table gateledger_private.text_packs is
  'Entries as a search sees them: printed as JSON, and folded. Sixteen share a row, since together they compress far '
  'better.';
comment on column gateledger_private.text_packs.pack is
  'The decisions'' id / 16. One that joins a large pack late gets a second row.';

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

create table gateledger_private.older_postings (
  base bigint not null,
  word text collate "C" not null,
  gate text not null,
  offsets integer[] not null,
  primary key (word, gate, base)
);

comment on table gateledger_private.older_postings is
  'Runs of a common word''s postings, which never change. Each posting is the base plus an offset, to halve its size.';

create table gateledger_private.indexed_totals (
  gate text primary key,
  entries bigint not null,
  bytes bigint not null
);

comment on table gateledger_private.indexed_totals is
  'How many of a gate''s entries are indexed, and their size. Ranking sets rarity and length against these.';
