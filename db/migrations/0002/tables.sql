-- From version 1 to 2: schemas and tables. No private code is loaded while this runs.
\ir install.sql
\ir ledger.sql
\ir precedents.sql
\ir policy.sql
\ir webhooks.sql
\ir approvals.sql
\ir reviews.sql
\ir audit.sql
