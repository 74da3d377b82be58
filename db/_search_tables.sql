-- The tables of the search area.
\ir tables/unpacked_decisions.sql
\ir tables/text_packs.sql
\ir tables/vocabulary.sql
\ir tables/decision_tallies.sql
\ir tables/decision_marks.sql
