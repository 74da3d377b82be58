-- The sealed record of administration. Triggers write it, so it also holds what the owner does to those tables by hand.

\if :fresh
\ir ../tables/admin_events.sql
\endif

\ir ../views/admin_events.sql
\ir ../views/admin_leaves.sql
\ir ../triggers/keep_admin_events.sql
\ir ../functions/admin_log/log_admin_event.sql
\ir ../functions/admin_log/url_origin.sql
\ir ../triggers/admin_log_keys.sql
\ir ../triggers/admin_log_people.sql
\ir ../triggers/admin_log_ledger.sql
\ir ../triggers/admin_log_approvals.sql
\ir ../triggers/admin_log_webhooks.sql

grant select on gateledger.admin_events to gateledger_admin;
