-- The database and its four logins. A DBA runs this once, after the roles:
--
--   gateledger db sql --roles | psql
--   psql -f logins.sql
--
-- Then give each login a password with psql's \password, which keeps it out of the server's log.
\set ON_ERROR_STOP on

-- Installs, upgrades, backs up and restores. No running service holds this login.
create role gateledger_owner login;
-- The agents' half: REST and MCP. Leave gateledger_auditor out if it is to serve no audit keys, and so no /metrics.
create role gateledger_agents login in role gateledger_recorder, gateledger_requester, gateledger_auditor;
-- The people's half: the pages, maintenance and webhooks.
create role gateledger_people login in role gateledger_human;
-- The command line: keys, people, policy, imports, checkpoints and exports.
create role gateledger_operator login in role gateledger_admin;

-- A DBA who is no superuser, as on a managed Postgres, must be a member to hand over a database.
-- By name, since CURRENT_USER in a grant crashes some versions of Supabase.
do $$ begin execute format('grant gateledger_owner to %I', current_user); end $$;
create database gateledger owner gateledger_owner template template0 encoding 'UTF8';

-- Roles belong to the whole cluster, so CONNECT is what keeps another ledger's logins out of this one.
revoke all on database gateledger from public;
grant connect on database gateledger to gateledger_agents, gateledger_people, gateledger_operator;

-- Just above the server's own --statement-timeout, for when the server dies in the middle of a call.
-- A setting on the login also holds behind a pooler.
alter role gateledger_agents set statement_timeout = '35s';
alter role gateledger_people set statement_timeout = '35s';
alter role gateledger_agents set idle_in_transaction_session_timeout = '60s';
alter role gateledger_people set idle_in_transaction_session_timeout = '60s';
