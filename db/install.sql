-- Installs or upgrades gateledger in one transaction: psql -f db/install.sql
-- It is safe to repeat and to race. "gateledger db install" follows this same file, and README.md is its guide.
\set ON_ERROR_STOP on
begin isolation level read committed;
set local gateledger.schema_version = 3;

\ir install/prepare.sql
\ir roles.sql
\ir install/lock.sql

select current_setting('gateledger.installed_version')::integer as installed \gset
select :installed = 0 as fresh, :installed < current_setting('gateledger.schema_version')::integer as new_version \gset
select :installed > 0 and :installed < 2 as before_2 \gset
select :installed > 0 and :installed < 3 as before_3 \gset

\if :fresh
\ir install/schemas.sql
\endif
\if :new_version
\ir install/unload.sql
\endif
\ir install/supersede.sql

-- An older database gets today's tables.
\if :before_2
\ir migrations/0002/tables.sql
\endif
\if :before_3
\ir migrations/0003/tables.sql
\endif

\ir install/extensions.sql
\ir views/roles.sql
\ir install/reset_grants.sql

-- The rooms, lowest first. Each uses only itself and those above it in this list.
\ir rooms/common.sql
\ir rooms/record.sql
\ir rooms/access.sql
\ir rooms/people.sql
\ir rooms/groups.sql
\ir rooms/redaction.sql
\ir rooms/ledger.sql
\ir rooms/text_index.sql
\ir rooms/outcomes.sql
\ir rooms/search.sql
\ir rooms/calibration.sql
\ir rooms/precedents.sql
\ir rooms/import.sql
\ir rooms/policy.sql
\ir rooms/webhooks.sql
\ir rooms/approvals.sql
\ir rooms/budgets.sql
\ir rooms/simulation.sql
\ir rooms/answers.sql
\ir rooms/reviews.sql
\ir rooms/notices.sql
\ir rooms/admin_log.sql
\ir rooms/audit.sql
\ir rooms/ops.sql
\ir rooms/api.sql
\ir rooms/mcp.sql
\ir rooms/dispatch.sql
\ir rooms/rest_views.sql
\ir rooms/pages.sql
\ir rooms/ledger_pages.sql
\ir rooms/activity.sql

-- An older database gets today's derived data, with today's code at hand.
\if :before_2
\ir migrations/0002/backfill.sql
\endif
\if :before_3
\ir migrations/0003/backfill.sql
\endif

\ir install/forward.sql
\ir install/finish.sql
commit;
