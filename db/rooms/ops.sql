-- Health, maintenance, and the state of the install.

\if :fresh
\ir ../tables/schema_versions.sql
\ir ../tables/installed_guards.sql
\endif

\ir ../views/privileges.sql
\ir ../views/guards.sql
\ir ../views/outside_grants.sql
\ir ../functions/ops/install_status.sql
\ir ../functions/ops/health.sql
\ir ../functions/ops/require_room.sql
\ir ../functions/ops/run_maintenance.sql
\ir ../functions/ops/first_release_notices.sql

grant execute on function
  gateledger.health, gateledger_app.install_status, gateledger_app.require_room
  to gateledger_reader, gateledger_recorder, gateledger_requester, gateledger_human, gateledger_admin;
grant execute on function gateledger.run_maintenance to gateledger_human, gateledger_admin;
grant execute on function
  gateledger_private.error_response, gateledger_private.http_call, gateledger_private.mcp_tools,
  gateledger_private.install_status
  to gateledger_reader, gateledger_recorder, gateledger_requester, gateledger_human, gateledger_admin;
