-- REST: admitting a request, binding its arguments, and OpenAPI.

\if :fresh
\ir ../tables/agent_functions.sql
\endif

\if :new_version
\ir ../types/bound_call.sql
\endif

\ir ../views/api_arguments.sql
\ir ../views/result_schemas.sql
\ir ../functions/api/function_summary.sql
\ir ../functions/api/type_schema.sql
\ir ../functions/api/arguments_schema.sql
\ir ../functions/api/result_schema.sql
\ir ../functions/api/bind_call.sql
\ir ../functions/api/parse_body.sql
\ir ../functions/api/request_arguments.sql
\ir ../functions/api/admit_request.sql
\ir ../functions/api/add_review_url.sql
\ir ../functions/api/error_response.sql
\ir ../functions/api/openapi_operation.sql
\ir ../functions/api/openapi.sql

grant execute on function
  gateledger_app.error_response
  to gateledger_reader, gateledger_recorder, gateledger_requester, gateledger_human, gateledger_admin;
grant execute on function
  gateledger_app.admit_request, gateledger_app.add_review_url, gateledger_app.openapi
  to gateledger_reader, gateledger_recorder, gateledger_requester;
