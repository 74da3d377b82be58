create table gateledger_private.vocabulary (
  word text collate "C" not null
);

-- With no primary key, a publication could not otherwise carry its deletes.
alter table gateledger_private.vocabulary replica identity full;

-- Not unique: a writer would have to wait for any open transaction that had just met the same new word.
create index vocabulary_word on gateledger_private.vocabulary using hash (word);

comment on table gateledger_private.vocabulary is
  'Every word of text_packs, at least once. A search finds the words that hold its text here, and then their entries.';
