-- Installs or upgrades gateledger in one transaction: psql -f db/install.sql
-- It is safe to repeat and to race. "gateledger db install" follows this same file.
\set ON_ERROR_STOP on
begin isolation level read committed;
set local gateledger.schema_version = 1;
\ir prepare.sql
\ir roles.sql

-- A new database gets today's tables.
select pg_catalog.to_regnamespace('gateledger_private') is null as fresh \gset
\if :fresh
\ir schema.sql
\ir tables/schema_versions.sql
\ir tables/installed_guards.sql
\ir tables/api_keys.sql
\ir tables/gates.sql
\ir tables/sessions.sql
\ir tables/gate_decisions.sql
\ir tables/gate_decision_feedbacks.sql
\ir _people_tables.sql
\ir _import_tables.sql
\ir _search_tables.sql
\ir _approvals_tables.sql
\ir _audit_tables.sql
\ir _pages_tables.sql
\else
-- An older one gets the migrations that it lacks.
\endif

-- Everything else is loaded afresh. A view or SQL function comes after whatever it uses.
\ir views/error_codes.sql
\ir views/decisions.sql
\ir views/notes.sql
\ir views/gates.sql
\ir views/keys.sql
\ir views/guards.sql
\ir views/filter_fields.sql
\ir views/api_arguments.sql
\ir views/result_schemas.sql
\ir views/tools.sql

\ir functions/common/extension_functions.sql
\ir functions/common/fail.sql
\ir functions/common/trimmed.sql
\ir functions/common/fold.sql
\ir functions/common/clip.sql
\ir functions/common/visible.sql
\ir functions/common/quoted.sql
\ir functions/common/nearest.sql
\ir functions/common/did_you_mean.sql
\ir functions/common/checked_text.sql
\ir functions/common/checked_integer.sql
\ir functions/common/check_json_bounds.sql
\ir functions/common/duplicate_key.sql
\ir functions/common/parse_json.sql
\ir functions/common/parse_boolean.sql
\ir functions/common/parse_date.sql
\ir functions/common/date_problem.sql
\ir functions/common/utc.sql

\ir functions/access/secret_digest.sql
\ir functions/access/present.sql
\ir functions/access/presented_key.sql
\ir functions/access/has_scope.sql
\ir functions/access/caller.sql
\ir functions/access/live_key_id.sql
\ir functions/access/create_key.sql
\ir functions/access/rotate_key.sql
\ir functions/access/revoke_key.sql
\ir functions/access/install_status.sql

\ir functions/ledger/normalize_surface.sql
\ir functions/ledger/resolve_gate.sql
\ir functions/ledger/writable_gate.sql
\ir functions/ledger/add_gate.sql
\ir functions/ledger/first_url.sql
\ir functions/ledger/is_feedback_key.sql
\ir functions/ledger/holds_feedback_key.sql
\ir functions/ledger/scrub.sql
\ir functions/ledger/draft_decision.sql
\ir functions/ledger/check_correction.sql
\ir functions/ledger/register_session.sql
\ir functions/ledger/delete_session.sql
\ir functions/ledger/known_surfaces.sql
\ir functions/ledger/new_surface_warning.sql
\ir functions/ledger/note_json.sql
\ir functions/ledger/decision_json.sql
\ir functions/ledger/replayed_decision_id.sql
\ir functions/ledger/insert_decision.sql
\ir functions/ledger/record_decision.sql
\ir functions/ledger/get_gate_decision.sql

\ir functions/search/parse_filters.sql
\ir functions/search/query_spellings.sql
\ir functions/search/filter_condition.sql
\ir functions/search/find_decisions.sql
\ir functions/search/unknown_name_warnings.sql
\ir functions/search/empty_result_warnings.sql
\ir functions/search/pagination.sql
\ir functions/search/add_warnings.sql
\ir functions/search/decision_list.sql
\ir functions/search/search_decisions.sql
\ir functions/search/note_list.sql

\ir functions/api/function_scope.sql
\ir functions/api/function_summary.sql
\ir functions/api/arguments_schema.sql
\ir functions/api/coerce_argument.sql
\ir functions/api/plan_call.sql
\ir functions/api/parse_body.sql
\ir functions/api/request_arguments.sql
\ir functions/api/plan_http_call.sql
\ir functions/api/error_response.sql
\ir functions/api/http_call.sql
\ir functions/api/openapi_operation.sql
\ir functions/api/openapi.sql
\ir functions/api/health.sql

\ir functions/mcp/offered_tools.sql
\ir functions/mcp/mcp_tools.sql
\ir functions/mcp/plan_tool_call.sql
\ir functions/mcp/mcp_call.sql
\ir functions/mcp/result_budget.sql
\ir functions/mcp/clip_json.sql
\ir functions/mcp/fit_json.sql
\ir functions/mcp/note_text.sql
\ir functions/mcp/decision_text.sql
\ir functions/mcp/row_text.sql
\ir functions/mcp/list_result.sql
\ir functions/mcp/tool_search_gate_decisions.sql
\ir functions/mcp/tool_get_gate_decision_feedback.sql
\ir functions/mcp/tool_record_gate_decision.sql

\ir triggers/refuse_change.sql
\ir triggers/guard_decision.sql
\ir triggers/scrub_decision.sql

\ir _people_code.sql
\ir _import_code.sql
\ir _search_code.sql
\ir _approvals_code.sql
\ir _audit_code.sql
\ir _pages_code.sql

\ir grants.sql
\ir _people_grants.sql
\ir _import_grants.sql
\ir _search_grants.sql
\ir _approvals_grants.sql
\ir _audit_grants.sql
\ir _pages_grants.sql
\ir finish.sql
commit;
