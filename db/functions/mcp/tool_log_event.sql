create or replace function gateledger_app.tool_log_event(
  task_id text, event_type text, event_summary text default null, payload jsonb default '{}'
)
returns jsonb
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_result jsonb := gateledger.log_event(task_id, event_type, event_summary, payload);
begin
  if v_result ? 'status' then
    return gateledger_private.approval_result(v_result);
  end if;
  return jsonb_build_object('data', v_result, 'text', format('Logged as event %s.', v_result -> 'event_id'),
    'guidance', 'It is logged. Logging permits nothing.');
end
$$;

comment on function gateledger_app.tool_log_event is
  'Add to a task''s timeline, which reviewers read. Log how each permitted call ended. Logging permits nothing.

  task_id: The task.
  event_type: Any name, such as tool.succeeded or tool.failed.
  event_summary: What happened.
  payload: Any details.';
