-- /rest/v1: reading views and calling functions the PostgREST way.

\if :new_version
\ir ../types/rest_parse.sql
\ir ../types/rest_plan.sql
\endif

-- The parser, from its smallest step up.
\ir ../functions/rest_views/rest_expected.sql
\ir ../functions/rest_views/rest_bind.sql
\ir ../functions/rest_views/rest_word.sql
\ir ../functions/rest_views/rest_name.sql
\ir ../functions/rest_views/rest_columns.sql
\ir ../functions/rest_views/rest_field.sql
\ir ../functions/rest_views/rest_list.sql
\ir ../functions/rest_views/rest_comparison.sql
\ir ../functions/rest_views/rest_logic.sql
\ir ../functions/rest_views/rest_filter.sql
\ir ../functions/rest_views/rest_select.sql
\ir ../functions/rest_views/rest_order.sql
\ir ../functions/rest_views/rest_window.sql

\ir ../functions/rest_views/readable_view.sql
\ir ../functions/rest_views/plan_view_read.sql
\ir ../functions/rest_views/rest_headers.sql
\ir ../functions/rest_views/require_one_row.sql
\ir ../functions/rest_views/rest_error.sql
\ir ../functions/rest_views/rest_read.sql
\ir ../functions/rest_views/check_rpc.sql
\ir ../functions/rest_views/rest_call.sql
\ir ../functions/rest_views/view_operation.sql
\ir ../functions/rest_views/view_paths.sql

grant execute on function
  gateledger_app.rest_read, gateledger_app.rest_call, gateledger_app.readable_view, gateledger_app.plan_view_read,
  gateledger_app.rest_headers, gateledger_app.require_one_row, gateledger_app.rest_error, gateledger_app.check_rpc,
  gateledger_app.view_paths
  to gateledger_reader, gateledger_recorder, gateledger_requester;
