-- From version 2 to 3: data that is worked out from the record. All of today's code is loaded by now.
\ir backfill_policy.sql
