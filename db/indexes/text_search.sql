-- These indexes call our functions or pg_trgm, which may live in any schema, so they are loaded after the functions.
-- A GIN index's pending list is emptied by whoever happens to fill it. So the one that every writer adds to has none,
-- and index_batch empties the vocabulary's before it ends. Reviews may far outnumber ratings, and are indexed apart.
do $$
begin
  execute pg_catalog.format($sql$
    create index if not exists vocabulary_trigrams on gateledger_private.vocabulary
      using gin (word %1$s.gin_trgm_ops) with (gin_pending_list_limit = 4096) where gate <> 'tool_call';

    create index if not exists vocabulary_trigrams_reviews on gateledger_private.vocabulary
      using gin (word %1$s.gin_trgm_ops) with (gin_pending_list_limit = 4096) where gate = 'tool_call';

    create index if not exists gate_decisions_artifact_trigrams on gateledger_private.gate_decisions
      using gin (gateledger_private.fold(artifact_url) %1$s.gin_trgm_ops) with (fastupdate = off)
      where artifact_url is not null;
  $sql$, (select extnamespace::regnamespace from pg_catalog.pg_extension where extname = 'pg_trgm'));
end
$$;
