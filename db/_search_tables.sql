-- The tables of the search area.
\ir tables/decision_texts.sql
\ir tables/vocabulary.sql
\ir tables/decision_tallies.sql
\ir tables/decision_marks.sql
