-- These indexes call our functions or pg_trgm, which may live in any schema, so they are loaded after the functions.
-- Every search reads a GIN index's pending list whole, so each list is kept short.
create index if not exists gate_decisions_words on gateledger_private.gate_decisions
  using gin (gateledger_private.index_words(payload) collate "C") with (gin_pending_list_limit = 1024);
-- No plan depends on these statistics, and gathering them would split 30,000 entries into words.
alter index gateledger_private.gate_decisions_words alter column 1 set statistics 0;

do $$
begin
  execute pg_catalog.format($sql$
    create index if not exists vocabulary_trigrams on gateledger_private.vocabulary
      using gin (word %1$s.gin_trgm_ops) with (gin_pending_list_limit = 256);

    create index if not exists gate_decisions_artifact_trigrams on gateledger_private.gate_decisions
      using gin (gateledger_private.fold(artifact_url) %1$s.gin_trgm_ops) with (gin_pending_list_limit = 256);
  $sql$, (select extnamespace::regnamespace from pg_catalog.pg_extension where extname = 'pg_trgm'));
end
$$;
