-- From version 1 to 2: data that is worked out from the record. All of version 2's code is loaded by now.
\ir backfill_precedents.sql
\ir backfill_approvals.sql
\ir backfill_audit.sql
