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

  v_event.task_id := v_task_id;
  v_event.event_type := v_type;
  v_event.event_summary := v_summary;
  v_event.payload := gateledger_private.checked_payload('payload', payload);
  v_event := gateledger_private.redacted_event(v_event);

  insert into gateledger_private.task_events (principal, task_id, source, event_type, event_summary, payload, marker)
  values (v_caller.id, v_task_id, 'agent', v_type, v_event.event_summary, v_event.payload, v_event.marker)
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
