-- What the catalog says of the API.

create or replace view gateledger_private.api_arguments as
select
  p.oid as function,
  a.position,
  a.name,
  a.type::regtype::text as type,
  a.position <= p.pronargs - p.pronargdefaults as required,
  pg_catalog.pg_get_function_arg_default(p.oid, a.n::integer) as default_value,
  (
    select pg_catalog.regexp_replace(said.line[1], '\n +', ' ', 'g')
    from pg_catalog.pg_proc q,
      pg_catalog.regexp_matches(pg_catalog.obj_description(q.oid, 'pg_proc'),
        pg_catalog.format('(?n)^  %s: (.*(?:\n {3}.*)*)', a.name)) said (line)
    where q.proname in (p.proname, pg_catalog.regexp_replace(p.proname, '^tool_|_and_poll$', '', 'g')::name)
      and q.pronamespace in (p.pronamespace, 'gateledger'::regnamespace)
    order by q.oid <> p.oid limit 1
  ) as description
from pg_catalog.pg_proc p,
  lateral (
    select i.name, i.type, pg_catalog.row_number() over (order by i.n) as position, i.n
    from rows from (
      pg_catalog.unnest(coalesce(p.proallargtypes, p.proargtypes::oid[])), pg_catalog.unnest(p.proargnames),
      pg_catalog.unnest(p.proargmodes)
    ) with ordinality i (type, name, mode, n)
    where coalesce(i.mode, 'i') in ('i', 'b', 'v')
  ) a;

comment on view gateledger_private.api_arguments is
  'Each function''s arguments. A line "name: text" in the function''s comment describes one, and goes on in lines that
  are indented further. A tool may leave that to the public function of its name.';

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
  ('Outcome', '{"type": "object", "required": ["id", "outcome", "occurred_at", "provenance"], "properties": {
    "id": {"type": "integer"}, "outcome": {"type": "string"}, "occurred_at": {"type": "string", "format": "date-time"},
    "evidence_url": {"type": ["string", "null"]}, "recorded_by": {"type": "string"}, "recorded_via": {"type": "string"},
    "recorded_at": {"type": "string", "format": "date-time"}, "provenance": {"type": "string"},
    "gate": {"type": "string"}, "artifact_url": {"type": "string"}, "decision_id": {"type": ["integer", "null"]},
    "retracted": {"type": "boolean"}, "retracted_by": {"type": ["string", "null"]},
    "retracted_at": {"type": ["string", "null"], "format": "date-time"},
    "retraction_reason": {"type": ["string", "null"]}}}'),
  ('retract_outcome', '{"type": "object", "required": ["outcome", "warnings", "replayed"], "properties": {
    "outcome": {"$ref": "#/components/schemas/Outcome"}, "warnings": {"$ref": "#/components/schemas/Warnings"},
    "replayed": {"type": "boolean"}}}'),
  ('record_outcome', '{"type": "object", "required": ["outcome", "warnings", "replayed"], "properties": {
    "outcome": {"$ref": "#/components/schemas/Outcome"}, "warnings": {"$ref": "#/components/schemas/Warnings"},
    "replayed": {"type": "boolean"}}}'),
  ('GateDecision', '{"type": "object", "required": ["id", "gate", "surface", "human_feedback"], "properties": {
    "id": {"type": "integer"}, "gate": {"type": "string"}, "surface": {"type": "string"},
    "artifact_url": {"type": ["string", "null"]}, "producing_session_url": {"type": ["string", "null"]},
    "decided_at": {"type": ["string", "null"], "format": "date"}, "decision": {"type": ["string", "null"]},
    "title": {"type": ["string", "null"]}, "writing_session_id": {"type": ["string", "null"]},
    "recorded_by": {"type": "string"}, "recorded_via": {"enum": ["import", "mcp", "api", "sql"]},
    "recorded_at": {"type": "string", "format": "date-time"}, "corrects_id": {"type": ["integer", "null"]},
    "corrected_by": {"type": "array", "items": {"type": "integer"}},
    "human_feedback": {"type": "array", "items": {"$ref": "#/components/schemas/Note"}},
    "retracts_id": {"type": ["integer", "null"]}, "retracted": {"type": "boolean"},
    "outcomes": {"type": "array", "items": {"$ref": "#/components/schemas/Outcome"}},
    "excerpt": {"type": "object", "properties": {"field": {"type": ["string", "null"]}, "before": {"type": "string"},
      "match": {"type": "string"}, "after": {"type": "string"}}},
    "payload": {"type": "object"}}}'),
  ('Rating', '{"type": "object", "required": ["id", "decided_at", "decision"], "properties": {
    "id": {"type": "integer"}, "gate": {"type": "string"}, "surface": {"type": "string"},
    "decided_at": {"type": ["string", "null"], "format": "date"}, "decision": {"type": ["string", "null"]},
    "artifact_url": {"type": ["string", "null"]}, "title": {"type": ["string", "null"]},
    "reason": {"type": ["string", "null"]}, "corrects_id": {"type": ["integer", "null"]},
    "retracts_id": {"type": ["integer", "null"]}, "corrected_by": {"type": "array", "items": {"type": "integer"}}}}'),
  ('VerdictMix', '{"type": "object", "required": ["count", "verdicts"], "properties": {
    "count": {"type": "integer"},
    "verdicts": {"type": "array", "items": {"type": "object", "required": ["decision", "count"], "properties": {
      "decision": {"type": ["string", "null"]}, "count": {"type": "integer"}}}}}}'),
  ('get_gate_calibration', '{"type": "object",
    "required": ["gate", "surface", "counts", "lately", "before", "human_feedback", "gate_decisions", "warnings"],
    "properties": {"gate": {"type": "string"}, "surface": {"type": "string"},
    "counts": {"type": "object", "properties": {"recorded": {"type": "integer"}, "corrected": {"type": "integer"},
      "noted": {"type": "integer"}, "notes": {"type": "integer"}}},
    "lately": {"$ref": "#/components/schemas/VerdictMix", "properties": {
      "from": {"type": ["string", "null"], "format": "date"}, "to": {"type": ["string", "null"], "format": "date"}}},
    "before": {"$ref": "#/components/schemas/VerdictMix"},
    "outcomes": {"type": "array", "items": {"type": "object", "required": ["decision", "count", "outcomes"],
      "properties": {"decision": {"type": ["string", "null"]}, "count": {"type": "integer"},
      "outcomes": {"type": "array", "items": {"type": "object", "properties": {
        "outcome": {"type": "string"}, "count": {"type": "integer"}}}}}}},
    "human_feedback": {"type": "array", "items": {"$ref": "#/components/schemas/Note", "properties": {
      "gate_decision": {"$ref": "#/components/schemas/Rating"}}}},
    "gate_decisions": {"type": "array", "items": {"$ref": "#/components/schemas/Rating"}},
    "warnings": {"$ref": "#/components/schemas/Warnings"}}}'),
  ('find_precedents', '{"type": "object", "required": ["precedents", "warnings"], "properties": {
    "precedents": {"type": "array", "items": {"$ref": "#/components/schemas/GateDecision",
      "required": ["score", "terms", "matched_id", "outcomes"], "properties": {"score": {"type": "number"},
      "terms": {"type": "array", "items": {"type": "string"}}, "matched_id": {"type": "integer"}}}},
    "warnings": {"$ref": "#/components/schemas/Warnings"}}}'),
  ('list_gate_surfaces', '{"type": "object", "required": ["gate_surfaces", "warnings"], "properties": {
    "gate_surfaces": {"type": "array", "items": {"$ref": "#/components/schemas/VerdictMix",
      "required": ["gate", "surface"], "properties": {"gate": {"type": "string"}, "surface": {"type": "string"},
      "corrected": {"type": "integer"}, "noted": {"type": "integer"},
      "last_decided_at": {"type": ["string", "null"], "format": "date"}}}},
    "warnings": {"$ref": "#/components/schemas/Warnings"}}}'),
  ('search_decisions', '{"type": "object", "required": ["gate_decisions", "pagination", "warnings"], "properties": {
    "gate_decisions": {"type": "array", "items": {"$ref": "#/components/schemas/GateDecision"}},
    "pagination": {"type": "object", "properties": {"page": {"type": "integer"}, "per_page": {"type": "integer"},
      "total_count": {"type": "integer"}, "total_pages": {"type": "integer"}}},
    "suggestions": {"type": "array", "items": {"type": "object", "properties": {
      "warning": {"type": "string"}, "filters": {"type": "object"}}}},
    "warnings": {"$ref": "#/components/schemas/Warnings"}}}'),
  ('get_gate_decision', '{"type": "object", "required": ["gate_decision"], "properties": {
    "gate_decision": {"$ref": "#/components/schemas/GateDecision"},
    "other_ratings": {"type": "array", "items": {"$ref": "#/components/schemas/Rating"}},
    "other_ratings_count": {"type": "integer"}}}'),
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
    "review_url": {"type": ["string", "null"]}, "approval_token": {"type": "string"},
    "comments": {"type": "array", "items": {"type": "string"}},
    "replayed": {"type": "boolean"}, "rejoined": {"type": "boolean"}, "paused": {"const": true}}}'),
  ('request_decision', '{"$ref": "#/components/schemas/Decision"}'),
  ('get_decision', '{"$ref": "#/components/schemas/Decision"}'),
  ('acknowledge_decision', '{"$ref": "#/components/schemas/Decision"}'),
  ('cancel_thread', '{"$ref": "#/components/schemas/Decision"}'),
  ('mark_waiting', '{"$ref": "#/components/schemas/Decision"}'),
  ('report_outcome', '{"type": "object", "required": ["event_id", "request_id", "message"], "properties": {
    "event_id": {"type": "integer"}, "task_id": {"type": "string"}, "event_type": {"type": "string"},
    "request_id": {"type": ["integer", "null"]}, "message": {"type": ["string", "null"]}}}'),
  ('log_event',
    '{"anyOf": [{"$ref": "#/components/schemas/Decision"}, {"type": "object", "required": ["event_id"], "properties": {
    "event_id": {"type": "integer"}, "task_id": {"type": "string"}, "event_type": {"type": "string"}}}]}'),
  ('validate_approval', '{"type": "object", "required": ["valid", "tool_name", "payload"], "properties": {
    "valid": {"const": true}, "tool_name": {"type": "string"}, "payload": {"type": "object"},
    "thread_id": {"type": "string"}, "revision_id": {"type": "string"}}}'),
  ('require_approval', '{"$ref": "#/components/schemas/validate_approval"}'),
  ('NotValid', '{"type": "object", "required": ["valid", "reason", "message"], "properties": {
    "valid": {"const": false}, "reason": {"type": "string"}, "message": {"type": "string"},
    "next_action": {"const": "stop"}, "paused": {"const": true}}}'),
  ('Backlog', '{"type": "object", "required": ["waiting"], "properties": {
    "waiting": {"type": "integer"}, "oldest_seconds": {"type": "number"}}}'),
  ('health', '{"type": "object", "required": ["status", "schema_version", "standby"], "properties": {
    "status": {"type": "string"}, "schema_version": {"type": "integer"}, "standby": {"type": "boolean"},
    "imports": {"type": "object", "properties": {"status": {"enum": ["ok", "failed"]},
      "runs": {"type": "array", "items": {"type": "object"}}}},
    "sealing": {"$ref": "#/components/schemas/Backlog"}, "indexing": {"$ref": "#/components/schemas/Backlog"},
    "webhooks": {"$ref": "#/components/schemas/Backlog"}}}');

comment on view gateledger_private.result_schemas is
  'JSON Schemas for OpenAPI: the result of the function with that name, or a part that results share.';
