-- These indexes call our functions or pg_trgm, which may live in any schema, so they are loaded after the functions.
-- A GIN index's pending list is emptied by whoever happens to fill it. So each batch of indexing empties all three,
-- and the one that writers add to is too long for a batch of ordinary URLs to fill, yet short enough to empty quickly.
-- Reviews may far outnumber ratings, and are indexed apart.
do $$
begin
  execute pg_catalog.format($sql$
    create index if not exists vocabulary_trigrams on gateledger_private.vocabulary
      using gin (word %1$s.gin_trgm_ops) with (gin_pending_list_limit = 4096) where gate <> 'tool_call';

    create index if not exists vocabulary_trigrams_reviews on gateledger_private.vocabulary
      using gin (word %1$s.gin_trgm_ops) with (gin_pending_list_limit = 4096) where gate = 'tool_call';

    create index if not exists gate_decisions_artifact_trigrams on gateledger_private.gate_decisions
      using gin (gateledger_private.fold(artifact_url) %1$s.gin_trgm_ops) with (gin_pending_list_limit = 512)
      where artifact_url is not null;
  $sql$, (select extnamespace::regnamespace from pg_catalog.pg_extension where extname = 'pg_trgm'));
end
$$;
