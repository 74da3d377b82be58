-- The views, functions and triggers of the search area.
\ir functions/search/split_words.sql
\ir functions/search/index_words.sql
\ir tables/search_indexes.sql
\ir functions/search/like_literal.sql
\ir functions/search/words_like.sql
\ir functions/search/decisions_with_words.sql
\ir functions/search/text_candidates.sql
\ir functions/search/text_condition.sql
\ir functions/search/merge_tallies.sql
\ir triggers/index_decisions.sql
\ir triggers/tally_decision.sql
\ir triggers/mark_note.sql
