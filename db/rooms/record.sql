-- What keeps a table append-only, and queues its rows for the sealed log.

\if :fresh
\ir ../tables/seal_queue.sql
\endif

\ir ../triggers/refuse_change.sql
\ir ../functions/record/leaf_time.sql
\ir ../triggers/queue_for_sealing.sql

grant execute on function gateledger_app.leaf_time to gateledger_admin;
