create or replace view gateledger_private.request_leaves (kind, row_id, fields_1, fields_2, fields_3) as
select 'policy_version'::text, version::bigint, jsonb_build_object(
  'document', document, 'source', source, 'applied_by', applied_by, 'applied_at', gateledger_app.leaf_time(applied_at)
), null::jsonb, null::jsonb
from gateledger_private.policy_versions
union all
select 'request'::text, id, jsonb_build_object(
  'principal', principal, 'requested_by', requested_by, 'task_id', task_id, 'thread_id', thread_id,
  'revision_id', revision_id, 'is_revision', is_revision, 'tool_name', tool_name, 'subject', subject,
  'payload', payload, 'workflow_name', workflow_name, 'task_label', task_label, 'preview', preview,
  'summary', summary, 'risk_level', risk_level, 'expires_in', expires_in, 'idempotency_key', idempotency_key,
  'status', status, 'reason', reason, 'policy_version', policy_version,
  'created_at', gateledger_app.leaf_time(created_at)
), jsonb_build_object(
  'call_digest', call_digest, 'requirements', requirements, 'rule_message', rule_message,
  'standing_review_id', standing_review_id, 'withheld', withheld, 'marker', marker, 'replay_digest', replay_digest
), null::jsonb
from gateledger_private.approval_requests
union all
select 'event'::text, id, jsonb_build_object(
  'principal', principal, 'task_id', task_id, 'thread_id', thread_id, 'source', source, 'event_type', event_type,
  'event_summary', event_summary, 'payload', payload, 'created_at', gateledger_app.leaf_time(created_at)
), jsonb_build_object('marker', marker), null::jsonb
from gateledger_private.task_events
union all
select 'token_use'::text, id, jsonb_build_object(
  'principal', principal, 'task_id', task_id, 'review_id', review_id, 'refusal', refusal, 'tool_name', tool_name,
  'payload_sha256', payload_sha256, 'created_at', gateledger_app.leaf_time(created_at)
), jsonb_build_object('attempt_digest', attempt_digest), null::jsonb
from gateledger_private.token_uses;

comment on view gateledger_private.request_leaves is
  'What is sealed of policies, requests, events and token uses. See sealable_rows.';
