create or replace function gateledger_app.tool_submit_revision(
  thread_id text, revision_id text, tool_name text, subject text, request_payload jsonb,
  base_revision_id text default null, event_summary text default null, task_id text default null
)
returns jsonb
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_thread jsonb :=
    gateledger.get_decision(gateledger_private.checked_text('thread_id', thread_id, 200, required => true), task_id);
  v_revision jsonb := jsonb_build_object(
    'revision_id', revision_id, 'tool_name', tool_name, 'subject', subject,
    'request_payload', request_payload, 'base_revision_id', base_revision_id
  );
  v_event jsonb := jsonb_build_object('revision', v_revision);
begin
  return gateledger_private.approval_result(gateledger.log_event(
    v_thread ->> 'task_id', concat_ws('.', 'revision', v_thread ->> 'task_id', v_thread ->> 'thread_id'),
    event_summary, v_event
  ));
end
$$;

comment on function gateledger_app.tool_submit_revision is
  'Replace the call proposed on an open thread, usually after changes_requested. Policy evaluates it afresh.

  thread_id: The thread.
  revision_id: Your name for this revision, new on this thread.
  tool_name: The tool that would run.
  subject: One line that tells a reviewer what this is.
  request_payload: The exact, complete arguments of the revised call.
  base_revision_id: The revision that this replaces.
  event_summary: What you changed, and why.
  task_id: The thread''s task, as a cross-check.';
