-- The views, functions and triggers of the search area.
\ir functions/search/split_words.sql
\ir functions/search/index_words.sql
\ir tables/search_indexes.sql
\ir functions/search/like_literal.sql
\ir functions/search/words_like.sql
\ir functions/search/decisions_with_words.sql
\ir functions/search/phrase_candidates.sql
\ir functions/search/text_candidates.sql
\ir functions/search/decisions_holding.sql
\ir functions/search/text_matches.sql
\ir functions/search/pack_texts.sql
\ir functions/search/merge_tallies.sql
\ir triggers/index_decision.sql
\ir triggers/mark_note.sql

\ir views/verdict_counts.sql
\ir functions/calibration/rating_json.sql
\ir functions/calibration/latest_notes.sql
\ir functions/calibration/verdict_mix.sql
\ir functions/calibration/get_gate_calibration.sql
\ir functions/calibration/list_gate_surfaces.sql
\ir functions/calibration/fit_rows.sql
\ir functions/calibration/mix_text.sql
\ir functions/calibration/rating_text.sql
\ir functions/mcp/tool_get_gate_calibration.sql
\ir functions/mcp/tool_list_gate_surfaces.sql
\ir functions/mcp/tool_get_gate_decision.sql
