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
