-- Which columns of the gate's rows are facts, kept for good, and which are contents, which can be erased.
-- Each column is in one list or the other. Leaves of version 3 rest on both, so a released name never moves.

create or replace function gateledger_private.fact_columns(kind text)
returns text[]
language sql immutable parallel safe
return case kind
  when 'request' then '{
    id, principal, requested_by, task_id, thread_id, revision_id, is_revision, tool_name, risk_level, expires_in,
    idempotency_key, status, policy_version, created_at, requirements, standing_review_id, owner
  }'::text[]
  when 'review' then '{
    id, request_id, action, reviewer, decision_id, token_epoch, token_expires_at, created_at, approvers, standing_until,
    standing_scope
  }'
  when 'event' then '{id, principal, task_id, thread_id, source, event_type, created_at, owner}'
  when 'token_use' then '{id, principal, task_id, review_id, refusal, tool_name, created_at, attempt_digest, owner}'
  when 'decision' then '{
    id, gate, surface, artifact_url, producing_session_url, decided_at, decision, writing_session_id, principal,
    recorded_by, recorded_via, recorded_at, corrects_id, idempotency_key, source_key, is_retraction, owner, requirements
  }'
  when 'thread' then '{
    id, principal, task_id, request_id, state, opened_at, changed_at, expires_at, risk_level, requirements,
    judged_under, heard, approval, approval_expires_at, standing_until, open_offset, waited_until, owner
  }'
end;

comment on function gateledger_private.fact_columns is 'What erasing leaves as it is, in one kind of row.';

create or replace function gateledger_private.content_columns(kind text)
returns text[]
language sql immutable parallel safe
-- A keyed digest counts too, since a dump holds its key.
return case kind
  when 'request' then '{
    subject, payload, workflow_name, task_label, preview, summary, reason, rule_message, call_digest, withheld, marker,
    replay_digest
  }'::text[]
  when 'review' then '{message, standing_likes}'
  when 'event' then '{event_summary, payload, marker}'
  when 'token_use' then '{payload_sha256}'
  -- Only a person's verdict, under the gate tool_call. A rating is never erased.
  when 'decision' then '{title, payload}'
  when 'thread' then '{call_digest}'
end;

comment on function gateledger_private.content_columns is 'What erasing removes from one kind of row.';

create or replace function gateledger_private.table_of(kind text)
returns text
language sql immutable parallel safe
return 'gateledger_private.' || case kind
  when 'request' then 'approval_requests'
  when 'review' then 'reviews'
  when 'event' then 'task_events'
  when 'token_use' then 'token_uses'
  when 'decision' then 'gate_decisions'
  when 'thread' then 'review_threads'
end;

comment on function gateledger_private.table_of is 'The table of a kind of row that has contents.';

create or replace function gateledger_private.payload_facts(kind text, payload jsonb)
returns jsonb
language sql stable parallel safe
return case kind
  when 'decision' then payload - '{subject,message,payload_sha256}'::text[]
  -- Which call a report is of. An agent can put anything under these keys, so only an id stays.
  when 'event' then jsonb_strip_nulls(jsonb_build_object(
    'thread_id', case when payload ->> 'thread_id' ~ '^THR-[0-9A-F]{8,16}$' then payload -> 'thread_id' end,
    'gate_request_id', case when payload ->> 'gate_request_id' ~ '^[0-9]{1,12}$' then payload -> 'gate_request_id' end
  ))
end;

comment on function gateledger_private.payload_facts is 'The facts that a verdict or an event keeps in its payload.';

create or replace function gateledger_private.erased_values(kind text, payload jsonb)
returns jsonb
language plpgsql stable parallel safe
as $$
declare
  v_columns text[] := gateledger_private.content_columns(kind);
begin
  return jsonb_object(v_columns, array_fill(null::text, array[cardinality(v_columns)])) || case kind
    -- Whatever reads payloads already knows that a withheld one is not an empty one.
    when 'request' then '{"subject": "[erased]", "reason": "[erased]", "payload": {}, "withheld": "payload"}'
    when 'event' then
      jsonb_build_object('event_summary', '[erased]', 'payload', gateledger_private.payload_facts(kind, payload))
    when 'decision' then jsonb_build_object(
      'title', '[erased]', 'payload', gateledger_private.payload_facts(kind, payload) || '{"message": null}')
    else '{}'
  end;
end
$$;

comment on function gateledger_private.erased_values is
  'What each column of contents holds once its row is erased. Most hold null.';

create or replace function gateledger_private.contents_line(kind text, id bigint, salt uuid, fields jsonb)
returns text
language sql stable parallel safe
return case when salt is not null then jsonb_build_object('id', id, 'kind', kind, 'salt', salt,
  'contents', fields - (gateledger_private.fact_columns(kind) || '{salt,contents_digest,erasure_id}'))::text
end;

comment on function gateledger_private.contents_line is
  'A row''s contents with their salt, as one line of JSON. Its leaf holds the SHA-256 of this. Null without a salt.';

create or replace function gateledger_private.line_digest(line text)
returns bytea
language sql stable parallel safe
return sha256(convert_to(line, 'UTF8'));

comment on function gateledger_private.line_digest is 'The SHA-256 of a line of contents, or of a stub.';
