-- The columns of each table that its leaves seal.

create or replace view gateledger_private.ledger_leaves (
  kind, row_id, has_contents, salt, contents_digest, erasure_id, fields_1, fields_2, fields_3
) as
-- writing_session_id is left out, because deleting a session clears it.
select 'decision'::text, id, gate = 'tool_call', salt, contents_digest, erasure_id, jsonb_build_object(
  'gate', gate, 'surface', surface, 'artifact_url', artifact_url, 'producing_session_url', producing_session_url,
  'decided_at', decided_at, 'decision', decision, 'title', title, 'principal', principal, 'recorded_by', recorded_by,
  'recorded_via', recorded_via, 'recorded_at', gateledger_app.leaf_time(recorded_at), 'corrects_id', corrects_id,
  'idempotency_key', idempotency_key, 'source_key', source_key, 'payload', payload
), jsonb_build_object('is_retraction', is_retraction), jsonb_build_object('owner', owner, 'requirements', requirements)
from gateledger_private.gate_decisions
union all
select 'note'::text, id, false, null::uuid, null::bytea, null::bigint, jsonb_build_object(
  'gate_decision_id', gate_decision_id, 'verdict', verdict, 'note', note, 'received_at', received_at,
  'author', author, 'channel', channel, 'recorded_at', gateledger_app.leaf_time(recorded_at)
), null::jsonb, null::jsonb
from gateledger_private.gate_decision_feedbacks;

comment on view gateledger_private.ledger_leaves is
  'What is sealed of decisions and notes. See sealable_rows.';

create or replace view gateledger_private.outcome_leaves (kind, row_id, fields_1, fields_2, fields_3) as
select 'outcome'::text, id, null::jsonb, jsonb_build_object(
  'gate', gate, 'artifact_url', artifact_url, 'outcome', outcome, 'occurred_at', gateledger_app.leaf_time(occurred_at),
  'evidence_url', evidence_url, 'principal', principal, 'recorded_by', recorded_by, 'recorded_via', recorded_via,
  'recorded_at', gateledger_app.leaf_time(recorded_at), 'idempotency_key', idempotency_key
), jsonb_build_object('retracts_id', retracts_id, 'reason', reason)
from gateledger_private.outcomes;

comment on view gateledger_private.outcome_leaves is 'What is sealed of outcomes. See sealable_rows.';

create or replace view gateledger_private.request_leaves (
  kind, row_id, has_contents, salt, contents_digest, erasure_id, fields_1, fields_2, fields_3
) as
select 'policy_version'::text, version::bigint, false, null::uuid, null::bytea, null::bigint, jsonb_build_object(
  'document', document, 'source', source, 'applied_by', applied_by, 'applied_at', gateledger_app.leaf_time(applied_at)
), null::jsonb, null::jsonb
from gateledger_private.policy_versions
union all
select 'request'::text, id, true, salt, contents_digest, erasure_id, jsonb_build_object(
  'principal', principal, 'requested_by', requested_by, 'task_id', task_id, 'thread_id', thread_id,
  'revision_id', revision_id, 'is_revision', is_revision, 'tool_name', tool_name, 'subject', subject,
  'payload', payload, 'workflow_name', workflow_name, 'task_label', task_label, 'preview', preview,
  'summary', summary, 'risk_level', risk_level, 'expires_in', expires_in, 'idempotency_key', idempotency_key,
  'status', status, 'reason', reason, 'policy_version', policy_version,
  'created_at', gateledger_app.leaf_time(created_at)
), jsonb_build_object(
  'call_digest', call_digest, 'requirements', requirements, 'rule_message', rule_message,
  'standing_review_id', standing_review_id, 'withheld', withheld, 'marker', marker, 'replay_digest', replay_digest
), jsonb_build_object('owner', owner)
from gateledger_private.approval_requests
union all
select 'event'::text, id, true, salt, contents_digest, erasure_id, jsonb_build_object(
  'principal', principal, 'task_id', task_id, 'thread_id', thread_id, 'source', source, 'event_type', event_type,
  'event_summary', event_summary, 'payload', payload, 'created_at', gateledger_app.leaf_time(created_at)
), jsonb_build_object('marker', marker), jsonb_build_object('owner', owner)
from gateledger_private.task_events
union all
select 'token_use'::text, id, true, salt, contents_digest, erasure_id, jsonb_build_object(
  'principal', principal, 'task_id', task_id, 'review_id', review_id, 'refusal', refusal, 'tool_name', tool_name,
  'payload_sha256', payload_sha256, 'created_at', gateledger_app.leaf_time(created_at)
), jsonb_build_object('attempt_digest', attempt_digest), jsonb_build_object('owner', owner)
from gateledger_private.token_uses;

comment on view gateledger_private.request_leaves is
  'What is sealed of policies, requests, events and token uses. See sealable_rows.';

create or replace view gateledger_private.review_leaves (
  kind, row_id, has_contents, salt, contents_digest, erasure_id, fields_1, fields_2, fields_3
) as
select 'review'::text, id, true, salt, contents_digest, erasure_id, jsonb_build_object(
  'request_id', request_id, 'action', action, 'message', message, 'reviewer', reviewer, 'decision_id', decision_id,
  'token_epoch', token_epoch, 'token_expires_at', gateledger_app.leaf_time(token_expires_at),
  'created_at', gateledger_app.leaf_time(created_at)
), jsonb_build_object('approvers', approvers, 'standing_until', gateledger_app.leaf_time(standing_until)),
  jsonb_build_object('standing_scope', standing_scope, 'standing_likes', standing_likes)
from gateledger_private.reviews;

comment on view gateledger_private.review_leaves is
  'What is sealed of reviews. See sealable_rows.';

create or replace view gateledger_private.admin_leaves (kind, row_id, fields_1, fields_2, fields_3) as
select 'admin_event'::text, id, null::jsonb, jsonb_build_object(
  'action', action, 'subject', subject, 'details', details, 'login', login, 'person', person,
  'self_declared_os_user', self_declared_os_user, 'created_at', gateledger_app.leaf_time(created_at)
), null::jsonb
from gateledger_private.admin_events
union all
select 'stub_list'::text, id, null::jsonb, null::jsonb, jsonb_build_object('digests', digests, 'is_last', is_last)
from gateledger_private.stub_lists;

comment on view gateledger_private.admin_leaves is 'What is sealed of administration. See sealable_rows.';

-- fields_1 is what version 1 of a leaf holds, and each later column is what its version adds: a new column, which must
-- be null in every older row, or all of a new kind of row. A change to a released version breaks seals and checkpoints.
-- A row with a salt has a leaf of version 3, in which a digest stands for its contents: see base/contents.sql.
create or replace view gateledger_private.sealable_rows as
select * from gateledger_private.ledger_leaves
union all
select * from gateledger_private.request_leaves
union all
select * from gateledger_private.review_leaves
union all
select kind, row_id, false, null, null, null, fields_1, fields_2, fields_3 from gateledger_private.admin_leaves
union all
select kind, row_id, false, null, null, null, fields_1, fields_2, fields_3 from gateledger_private.outcome_leaves;

comment on view gateledger_private.sealable_rows is
  'Every row that belongs in the sealed log, with the columns that its seal covers.';
