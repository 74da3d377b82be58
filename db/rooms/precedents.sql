-- The most similar past decisions, ranked by BM25 over the text index.

\if :new_version
\ir ../types/precedent_term.sql
\endif

\ir ../functions/precedents/entry_prose.sql
\ir ../functions/precedents/prose_words.sql
\ir ../functions/precedents/is_telling.sql
\ir ../functions/precedents/gate_totals.sql
\ir ../functions/precedents/precedent_terms.sql
\ir ../functions/precedents/ranked_decisions.sql
\ir ../functions/precedents/shared_terms.sql
\ir ../functions/precedents/standing_rating.sql
\ir ../functions/precedents/artifact_notes.sql
\ir ../functions/precedents/precedents_for.sql
\ir ../functions/precedents/find_precedents.sql
\ir ../functions/precedents/precedents_of.sql

grant execute on function gateledger.find_precedents
  to gateledger_reader, gateledger_recorder, gateledger_human, gateledger_admin;
