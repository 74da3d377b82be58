-- Filters, lists, and warnings about empty results.

\if :new_version
\ir ../types/decision_filter.sql
\ir ../types/search_advice.sql
\endif

\ir ../views/filter_fields.sql
\ir ../functions/search/parse_words.sql
\ir ../functions/search/parse_verdicts.sql
\ir ../functions/search/parse_entry_filter.sql
\ir ../functions/search/parse_filters.sql
\ir ../functions/search/query_spellings.sql
\ir ../functions/search/required_texts.sql
\ir ../functions/search/filter_condition.sql
\ir ../functions/search/find_decisions.sql
\ir ../functions/search/count_decisions.sql
\ir ../functions/search/count_undated.sql
\ir ../functions/search/decision_count.sql
\ir ../functions/search/artifacts_ending.sql
\ir ../functions/search/misspelt_filter_advice.sql
\ir ../functions/search/missed_rows_advice.sql
\ir ../functions/search/unmatched_text_advice.sql
\ir ../functions/search/fewer_filters_advice.sql
\ir ../functions/search/empty_result_advice.sql
\ir ../functions/search/empty_result_warnings.sql
\ir ../functions/search/excerpt.sql
\ir ../functions/search/listed_decision.sql
\ir ../functions/search/other_ratings.sql
\ir ../functions/search/get_gate_decision.sql
\ir ../functions/search/decision_list.sql
\ir ../functions/search/search_decisions.sql
\ir ../functions/search/note_list.sql
\ir ../functions/search/text_matches.sql
\ir ../functions/search/rebuild_search.sql

grant execute on function
  gateledger.search_decisions, gateledger.get_gate_decision
  to gateledger_reader, gateledger_recorder, gateledger_human, gateledger_admin;
grant execute on function gateledger.rebuild_search to gateledger_admin;
