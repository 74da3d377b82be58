-- The copies and indexes that make text search and precedents quick. All of it can be rebuilt from the ledger.
--
-- A new decision only joins index_queue. Batches then copy its text to text_packs, and file it in the vocabulary under
-- each of its words. Readers look at the queue too, so what they find never depends on how far that has got.

\if :fresh
\ir ../tables/index_queue.sql
\ir ../tables/text_packs.sql
\ir ../tables/vocabulary.sql
\ir ../tables/older_postings.sql
\ir ../tables/indexed_totals.sql
\endif
\if :new_version
\ir ../types/text_index.sql
\endif
\ir ../indexes/text_search.sql

-- From entries to words.
\ir ../functions/text_index/split_words.sql
\ir ../functions/text_index/bare_word.sql
\ir ../functions/text_index/cut_at_ids.sql
\ir ../functions/text_index/word_forms.sql
\ir ../functions/text_index/posting.sql
\ir ../functions/text_index/folded_entries.sql
\ir ../functions/text_index/pieces_of.sql
\ir ../functions/text_index/words_of.sql

-- Writing the index.
\ir ../functions/text_index/posting_runs.sql
\ir ../functions/text_index/store_words.sql
\ir ../functions/text_index/pack_texts.sql
\ir ../functions/text_index/index_lock.sql
\ir ../functions/text_index/batch_limits.sql
\ir ../functions/text_index/index_decisions.sql
\ir ../functions/text_index/index_batch.sql
\ir ../functions/text_index/own_backlog.sql
\ir ../functions/text_index/index_own_backlog.sql
\ir ../functions/text_index/index_backlog.sql
\ir ../functions/text_index/rebuild_index.sql
\ir ../triggers/index_decision.sql

-- Reading it.
\ir ../functions/text_index/require_index.sql
\ir ../functions/text_index/is_searched.sql
\ir ../functions/text_index/queued_decisions.sql
\ir ../functions/text_index/stored_postings.sql
\ir ../functions/text_index/decisions_with_word_like.sql
\ir ../functions/text_index/word_holders.sql
\ir ../functions/text_index/phrase_candidates.sql
\ir ../functions/text_index/text_candidates.sql
\ir ../functions/text_index/decisions_holding.sql
\ir ../functions/text_index/nearest_word.sql
\ir ../functions/text_index/index_differs.sql
