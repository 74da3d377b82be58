-- Events, and the revision that one can carry.

create or replace function gateledger_private.check_revision(revision jsonb)
returns void
language plpgsql stable
as $$
declare
  v_texts constant text[] := array['revision_id', 'tool_name', 'subject', 'base_revision_id'];
  v_shape constant text :=
    'payload.revision has revision_id, tool_name, subject and request_payload, and may have base_revision_id.';
  v_name text;
begin
  if jsonb_typeof(revision -> 'request_payload') is distinct from 'object' then
    perform gateledger_private.fail('invalid_argument', 'payload.revision.request_payload must be an object.', v_shape);
  end if;

  -- A misspelt base_revision_id would otherwise switch its check off.
  v_name := (select min(key) from jsonb_object_keys(revision - v_texts - 'request_payload') key);
  if v_name is not null then
    perform gateledger_private.fail('invalid_argument',
      format('A revision has no field %s.', gateledger_private.quoted(v_name)), v_shape);
  end if;

  perform gateledger_private.coerce_argument(name, revision -> name, 'text') from unnest(v_texts) name;

  -- A review names its revision, so two ids must not become one on their way through a form.
  if gateledger_private.trimmed(revision ->> 'revision_id') ~ '[[:cntrl:]]' then
    perform gateledger_private.fail('invalid_argument', 'revision_id holds a line break or another control character.',
      'Give a plain name.');
  end if;
end
$$;

comment on function gateledger_private.check_revision is 'Refuses a revision of the wrong shape.';

create or replace function gateledger_private.require_revisable(
  thread gateledger_private.review_threads, proposal gateledger_private.approval_requests, revision_id text, base text
)
returns void
language plpgsql stable
as $$
declare
  v_most constant integer := 50;
  v_used text[] :=
    array(select r.revision_id from gateledger_private.approval_requests r where r.thread_id = thread.id);
  v_names_an_old_base boolean := base is not null and base <> proposal.revision_id;
  -- Two revisions with no base may have crossed on the way, and the second must not silently win.
  v_replaces_blindly boolean := base is null and proposal.is_revision and thread.state = 'pending_review';
begin
  if revision_id = any (v_used) then
    perform gateledger_private.fail('duplicate_revision',
      format('The thread already has the revision %s.', gateledger_private.quoted(revision_id)),
      'If this is a retry, poll the thread. Otherwise give a new revision_id.');
  end if;
  perform gateledger_private.require_open(thread);
  if v_names_an_old_base or v_replaces_blindly then
    perform gateledger_private.fail('stale_revision',
      format('The thread''s current revision is %s.', gateledger_private.quoted(proposal.revision_id)),
      'To replace it, name it in base_revision_id.');
  elsif cardinality(v_used) > v_most then
    perform gateledger_private.fail('too_many', format('The thread has %s revisions, which is the limit.', v_most),
      'Wait for its review, or cancel it and make a new request.');
  end if;
end
$$;

comment on function gateledger_private.require_revisable is
  'Refuses a revision that repeats an id, comes too late, is based on an old one, or is one too many.';

create or replace function gateledger_private.revise(
  caller gateledger_private.principal, task_id text, thread_id text, revision jsonb, summary text
)
returns jsonb
language plpgsql volatile
as $$
declare
  v_thread gateledger_private.review_threads;
  v_current gateledger_private.approval_requests;
  v_request gateledger_private.approval_requests;
  v_proposal record;
  v_ruling gateledger_private.ruling;
  v_held jsonb;
begin
  perform gateledger_private.check_revision(revision);
  v_thread := gateledger_private.lock_own_thread(thread_id, caller);
  if v_thread.task_id <> task_id then
    perform gateledger_private.no_such_thread(thread_id);
  end if;
  select * into strict v_current from gateledger_private.approval_requests r where r.id = v_thread.request_id;

  -- The labels carry over. The preview and summary described the old call, so they do not.
  v_request.principal := v_current.principal;
  v_request.requested_by := v_current.requested_by;
  v_request.owner := v_current.owner;
  v_request.task_id := v_current.task_id;
  v_request.thread_id := v_current.thread_id;
  v_request.workflow_name := v_current.workflow_name;
  v_request.task_label := v_current.task_label;
  v_request.risk_level := v_current.risk_level;
  v_request.expires_in := v_current.expires_in;
  v_request.is_revision := true;
  v_request.summary := summary;
  v_request := gateledger_private.with_call(v_request, revision ->> 'tool_name', revision ->> 'subject',
    revision -> 'request_payload');
  v_request.revision_id :=
    gateledger_private.checked_text('revision_id', revision ->> 'revision_id', 200, required => true);

  v_held := gateledger_private.held_answer(caller, task_id, v_request.tool_name);
  if v_held is not null then
    return v_held;
  end if;
  perform gateledger_private.require_revisable(v_thread, v_current, v_request.revision_id,
    gateledger_private.checked_text('base_revision_id', revision ->> 'base_revision_id', 200));

  v_proposal := gateledger_private.as_proposal(v_request, gateledger_private.ruling_in_force(v_request, true));
  v_ruling := v_proposal.ruling;
  v_request := gateledger_private.store_request(v_proposal.request, v_ruling);

  v_thread.request_id := v_request.id;
  v_thread.call_digest := v_request.call_digest;
  v_thread.requirements := v_request.requirements;
  v_thread.judged_under := coalesce(v_request.policy_version, 0);
  v_thread.expires_at := least(v_thread.expires_at, gateledger_private.deadline_for(v_request.expires_in, v_ruling));
  v_thread := gateledger_private.move_thread(v_thread, v_request.status);
  if v_thread.state = 'pending_review' then
    perform gateledger_private.enqueue_webhook(v_thread, 'thread.revised', null, to_reviewers => true);
  end if;
  return gateledger_private.decision_of(v_request);
end
$$;

comment on function gateledger_private.revise is 'Replaces a thread''s proposal, and has policy evaluate it afresh.';

create or replace function gateledger.log_event(
  task_id text, event_type text, event_summary text default null, payload jsonb default '{}'
)
returns jsonb
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
set standard_conforming_strings = on
as $$
declare
  v_caller gateledger_private.principal := gateledger_private.current_requester();
  v_task_id text := gateledger_private.checked_text('task_id', task_id, 200, required => true);
  v_type text := gateledger_private.checked_text('event_type', event_type, 300, required => true);
  v_summary text := gateledger_private.checked_text('event_summary', event_summary, 20000);
  v_prefix text := 'revision.' || v_task_id || '.';
  v_event gateledger_private.task_events;
  v_id bigint;
begin
  -- A task id may hold dots, so the type is matched against the task, never split.
  if starts_with(v_type, v_prefix) then
    return gateledger_private.revise(v_caller, v_task_id, substr(v_type, length(v_prefix) + 1),
      payload -> 'revision', v_summary);
  elsif v_type ~* '^revision(\.|$)' then
    perform gateledger_private.fail('invalid_argument',
      format('The event type %s does not name this task and a thread.', gateledger_private.quoted(v_type)),
      format('A revision has the type %s.', gateledger_private.quoted(v_prefix || '{thread_id}', 300)));
  end if;

  perform gateledger_private.require_quota(v_caller);
  v_event.task_id := v_task_id;
  v_event.event_type := v_type;
  v_event.event_summary := v_summary;
  v_event.payload := gateledger_private.checked_payload('payload', payload);
  v_event := gateledger_private.redacted_event(v_event);

  insert into gateledger_private.task_events
    (principal, owner, task_id, source, event_type, event_summary, payload, marker)
  values (
    v_caller.id, v_caller.owner, v_task_id, 'agent', v_type, v_event.event_summary, v_event.payload, v_event.marker
  )
  returning id into v_id;
  return jsonb_build_object('event_id', v_id, 'task_id', v_task_id, 'event_type', v_type);
end
$$;

comment on function gateledger.log_event is
  'Adds an event to a task''s timeline. One of type revision.{task_id}.{thread_id} revises that thread,
  and returns a decision.

  task_id: The task.
  event_type: Any name, such as tool.succeeded.
  event_summary: What happened, for a reviewer.
  payload: Any details. A revision goes under "revision", with revision_id, tool_name, subject, request_payload and,
    optionally, base_revision_id.
  returns: event_id, task_id and event_type. A revision gives its decision instead, as get_decision does.';
