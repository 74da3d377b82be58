-- The copies and indexes that make text search quick. All of it can be rebuilt from the ledger.

\if :fresh
\ir ../tables/unpacked_decisions.sql
\ir ../tables/text_packs.sql
\ir ../tables/vocabulary.sql
\endif

\ir ../functions/text_index/split_words.sql
\ir ../functions/text_index/index_words.sql
\ir ../indexes/text_search.sql
\ir ../functions/text_index/words_like.sql
\ir ../functions/text_index/decisions_with_words.sql
\ir ../functions/text_index/phrase_candidates.sql
\ir ../functions/text_index/text_candidates.sql
\ir ../functions/text_index/decisions_holding.sql
\ir ../functions/text_index/pack_texts.sql
\ir ../functions/text_index/require_index.sql
\ir ../triggers/index_decision.sql
