create or replace view gateledger_private.result_schemas (name, schema) as
values
  ('Error', '{"type": "object", "required": ["error", "message", "messages", "code"], "properties": {
    "error": {"type": "string"}, "message": {"type": "string"}, "code": {"type": "string"},
    "messages": {"type": "array", "items": {"type": "string"}}}}'::jsonb),
  ('Warnings', '{"type": "array", "items": {"type": "string"}}'),
  ('Note', '{"type": "object", "required": ["id", "verdict", "channel"], "properties": {
    "id": {"type": "integer"}, "verdict": {"type": "string"}, "note": {"type": ["string", "null"]},
    "received_at": {"type": ["string", "null"], "format": "date"}, "author": {"type": ["string", "null"]},
    "channel": {"enum": ["web_ui", "imported"]}, "provenance": {"type": "string"},
    "recorded_at": {"type": "string", "format": "date-time"}}}'),
  ('GateDecision', '{"type": "object", "required": ["id", "gate", "surface", "human_feedback"], "properties": {
    "id": {"type": "integer"}, "gate": {"type": "string"}, "surface": {"type": "string"},
    "artifact_url": {"type": ["string", "null"]}, "producing_session_url": {"type": ["string", "null"]},
    "decided_at": {"type": ["string", "null"], "format": "date"}, "decision": {"type": ["string", "null"]},
    "title": {"type": ["string", "null"]}, "writing_session_id": {"type": ["string", "null"]},
    "recorded_by": {"type": "string"}, "recorded_via": {"enum": ["import", "mcp", "api", "sql"]},
    "recorded_at": {"type": "string", "format": "date-time"}, "corrects_id": {"type": ["integer", "null"]},
    "corrected_by": {"type": "array", "items": {"type": "integer"}},
    "human_feedback": {"type": "array", "items": {"$ref": "#/components/schemas/Note"}},
    "payload": {"type": "object"}}}'),
  ('search_decisions', '{"type": "object", "required": ["gate_decisions", "pagination", "warnings"], "properties": {
    "gate_decisions": {"type": "array", "items": {"$ref": "#/components/schemas/GateDecision"}},
    "pagination": {"type": "object", "properties": {"page": {"type": "integer"}, "per_page": {"type": "integer"},
      "total_count": {"type": "integer"}, "total_pages": {"type": "integer"}}},
    "warnings": {"$ref": "#/components/schemas/Warnings"}}}'),
  ('get_gate_decision', '{"type": "object", "required": ["gate_decision"], "properties": {
    "gate_decision": {"$ref": "#/components/schemas/GateDecision"}}}'),
  ('record_decision', '{"type": "object", "required": ["gate_decision", "dropped", "warnings"], "properties": {
    "gate_decision": {"$ref": "#/components/schemas/GateDecision"},
    "dropped": {"type": "array", "items": {"type": "string"}},
    "warnings": {"$ref": "#/components/schemas/Warnings"}, "replayed": {"type": "boolean"}}}'),
  ('Decision', '{"type": "object", "required": ["status", "next_action", "task_id", "thread_id"], "properties": {
    "status": {"enum": ["allow", "reject", "pending_review", "changes_requested", "approved", "rejected"]},
    "next_action": {"enum": ["execute", "replan", "wait", "revise", "stop"]},
    "task_id": {"type": "string"}, "thread_id": {"type": ["string", "null"]},
    "revision_id": {"type": ["string", "null"]},
    "tool_name": {"type": "string"}, "reason": {"type": "string"}, "policy_version": {"type": ["integer", "null"]},
    "message": {"type": ["string", "null"]}, "expires_at": {"type": ["string", "null"], "format": "date-time"},
    "review_url": {"type": ["string", "null"]}, "approval_token": {"type": "string"}, "replayed": {"type": "boolean"}}}'),
  ('request_decision', '{"$ref": "#/components/schemas/Decision"}'),
  ('get_decision', '{"$ref": "#/components/schemas/Decision"}'),
  ('cancel_thread', '{"$ref": "#/components/schemas/Decision"}'),
  ('log_event',
    '{"anyOf": [{"$ref": "#/components/schemas/Decision"}, {"type": "object", "required": ["event_id"], "properties": {
    "event_id": {"type": "integer"}, "task_id": {"type": "string"}, "event_type": {"type": "string"}}}]}'),
  ('validate_approval', '{"type": "object", "required": ["valid", "tool_name", "payload"], "properties": {
    "valid": {"const": true}, "tool_name": {"type": "string"}, "payload": {"type": "object"},
    "thread_id": {"type": "string"}, "revision_id": {"type": "string"}}}');

comment on view gateledger_private.result_schemas is
  'JSON Schemas for OpenAPI: the result of the function with that name, or a part that results share.';
