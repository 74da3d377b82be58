-- Filters, lists, and warnings about empty results.

\if :new_version
\ir ../types/decision_filter.sql
\endif

\ir ../views/filter_fields.sql
\ir ../functions/search/parse_filters.sql
\ir ../functions/search/query_spellings.sql
\ir ../functions/search/filter_condition.sql
\ir ../functions/search/find_decisions.sql
\ir ../functions/search/empty_result_warnings.sql
\ir ../functions/search/decision_list.sql
\ir ../functions/search/search_decisions.sql
\ir ../functions/search/note_list.sql
\ir ../functions/search/text_matches.sql
\ir ../functions/search/rebuild_search.sql
\ir ../functions/search/leaves.sql
\ir ../functions/search/excerpt.sql

grant execute on function
  gateledger.search_decisions
  to gateledger_reader, gateledger_recorder, gateledger_human, gateledger_admin;
grant execute on function gateledger.rebuild_search to gateledger_admin;
