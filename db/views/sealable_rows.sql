-- Version 1 of a leaf. Any change to a branch breaks every seal and checkpoint made with it:
-- a new column needs a new version, for new rows only.
create or replace view gateledger_private.sealable_rows (kind, row_id, fields) as
-- writing_session_id is left out, because deleting a session clears it.
select 'decision'::text, id, pg_catalog.jsonb_build_object(
  'gate', gate, 'surface', surface, 'artifact_url', artifact_url, 'producing_session_url', producing_session_url,
  'decided_at', decided_at, 'decision', decision, 'title', title, 'principal', principal,
  'recorded_by', recorded_by, 'recorded_via', recorded_via, 'recorded_at', gateledger_private.leaf_time(recorded_at),
  'corrects_id', corrects_id, 'idempotency_key', idempotency_key, 'source_key', source_key, 'payload', payload
) from gateledger_private.gate_decisions
union all
select 'note', id, pg_catalog.jsonb_build_object(
  'gate_decision_id', gate_decision_id, 'verdict', verdict, 'note', note, 'received_at', received_at,
  'author', author, 'channel', channel, 'recorded_at', gateledger_private.leaf_time(recorded_at)
) from gateledger_private.gate_decision_feedbacks
union all
select 'policy_version', version::bigint, pg_catalog.jsonb_build_object(
  'document', document, 'source', source, 'applied_by', applied_by, 'applied_at', gateledger_private.leaf_time(applied_at)
) from gateledger_private.policy_versions
union all
select 'request', id, pg_catalog.jsonb_build_object(
  'principal', principal, 'requested_by', requested_by, 'task_id', task_id, 'thread_id', thread_id,
  'revision_id', revision_id, 'is_revision', is_revision, 'tool_name', tool_name, 'subject', subject, 'payload', payload,
  'workflow_name', workflow_name, 'task_label', task_label, 'preview', preview, 'summary', summary,
  'risk_level', risk_level, 'expires_in', expires_in, 'idempotency_key', idempotency_key, 'status', status,
  'reason', reason, 'policy_version', policy_version, 'created_at', gateledger_private.leaf_time(created_at)
) from gateledger_private.approval_requests
union all
select 'event', id, pg_catalog.jsonb_build_object(
  'principal', principal, 'task_id', task_id, 'thread_id', thread_id, 'source', source, 'event_type', event_type,
  'event_summary', event_summary, 'payload', payload, 'created_at', gateledger_private.leaf_time(created_at)
) from gateledger_private.task_events
union all
select 'review', id, pg_catalog.jsonb_build_object(
  'request_id', request_id, 'action', action, 'message', message, 'reviewer', reviewer, 'decision_id', decision_id,
  'token_epoch', token_epoch, 'token_expires_at', gateledger_private.leaf_time(token_expires_at),
  'created_at', gateledger_private.leaf_time(created_at)
) from gateledger_private.reviews
union all
select 'token_use', id, pg_catalog.jsonb_build_object(
  'principal', principal, 'task_id', task_id, 'review_id', review_id, 'refusal', refusal, 'tool_name', tool_name,
  'payload_sha256', payload_sha256, 'created_at', gateledger_private.leaf_time(created_at)
) from gateledger_private.token_uses;

comment on view gateledger_private.sealable_rows is 'Every row that belongs in the sealed log, with the columns that its seal covers.';
