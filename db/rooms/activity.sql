-- What an auditor reads: the views, the metrics and the Activity page.

-- This room is the last, so by now the readers have all of their grants.
\ir ../install/grant_to_auditors.sql
