-- The two calls that every REST and MCP request comes through.

\ir ../functions/dispatch/register_calls.sql
\ir ../functions/dispatch/identify.sql
\ir ../functions/dispatch/call_function.sql
\ir ../functions/dispatch/http_call.sql
\ir ../functions/dispatch/mcp_call.sql

grant execute on function
  gateledger_app.identify, gateledger_app.http_call, gateledger_app.mcp_call, gateledger_app.call_function
  to gateledger_reader, gateledger_recorder, gateledger_requester;
