-- The MCP tools, and their results as a model reads them.

\ir ../views/tools.sql
\ir ../functions/mcp/offered_tools.sql
\ir ../functions/mcp/mcp_tools.sql
\ir ../functions/mcp/admit_tool_call.sql
\ir ../functions/mcp/result_budget.sql
\ir ../functions/mcp/structured_text.sql
\ir ../functions/mcp/model_reply.sql
\ir ../functions/mcp/clip_json.sql
\ir ../functions/mcp/fit_json.sql
\ir ../functions/mcp/note_text.sql
\ir ../functions/mcp/decision_text.sql
\ir ../functions/mcp/row_text.sql
\ir ../functions/mcp/list_result.sql
\ir ../functions/mcp/tool_search_gate_decisions.sql
\ir ../functions/mcp/tool_get_gate_decision_feedback.sql
\ir ../functions/mcp/tool_record_gate_decision.sql
\ir ../functions/mcp/fit_rows.sql
\ir ../functions/mcp/mix_text.sql
\ir ../functions/mcp/rating_text.sql
\ir ../functions/mcp/tool_get_gate_calibration.sql
\ir ../functions/mcp/tool_list_gate_surfaces.sql
\ir ../functions/mcp/tool_get_gate_decision.sql
\ir ../functions/mcp/tool_find_gate_precedents.sql
\ir ../functions/mcp/tool_record_outcome.sql
\ir ../functions/mcp/tool_retract_outcome.sql
\ir ../functions/mcp/approval_result.sql
\ir ../functions/mcp/tool_request_decision.sql
\ir ../functions/mcp/tool_request_decision_and_poll.sql
\ir ../functions/mcp/tool_get_decision.sql
\ir ../functions/mcp/tool_submit_revision.sql
\ir ../functions/mcp/tool_validate_approval_token.sql
\ir ../functions/mcp/tool_log_event.sql

grant execute on function
  gateledger_app.mcp_tools, gateledger_app.admit_tool_call, gateledger_app.model_reply
  to gateledger_reader, gateledger_recorder, gateledger_requester;
grant execute on function
  gateledger_app.tool_search_gate_decisions, gateledger_app.tool_get_gate_decision_feedback,
  gateledger_app.tool_get_gate_calibration, gateledger_app.tool_list_gate_surfaces,
  gateledger_app.tool_get_gate_decision, gateledger_app.tool_find_gate_precedents
  to gateledger_reader, gateledger_recorder;
grant execute on function
  gateledger_app.tool_record_gate_decision, gateledger_app.tool_record_outcome, gateledger_app.tool_retract_outcome
  to gateledger_recorder;
grant execute on function
  gateledger_app.tool_request_decision, gateledger_app.tool_request_decision_and_poll,
  gateledger_app.tool_get_decision, gateledger_app.tool_submit_revision, gateledger_app.tool_validate_approval_token,
  gateledger_app.tool_log_event
  to gateledger_requester;
