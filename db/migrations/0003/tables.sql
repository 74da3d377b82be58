-- From version 2 to 3: tables and public signatures. No private code is loaded while this runs.
\ir ledger.sql
\ir budgets.sql
\ir inbox.sql
\ir approvals.sql
\ir owners.sql
\ir holds.sql
\ir likes.sql
\ir erasing.sql
