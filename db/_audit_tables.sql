-- The tables of the audit area.
\ir tables/seal_queue.sql
\ir tables/seals.sql
\ir tables/seal_head.sql
