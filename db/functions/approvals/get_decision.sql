create or replace function gateledger.get_decision(thread_id text default null, task_id text default null)
returns jsonb
language plpgsql stable security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_caller gateledger_private.principal := gateledger_private.requester();
  v_thread_id text := gateledger_private.checked_text('thread_id', thread_id, 200);
  v_task_id text := gateledger_private.checked_text('task_id', task_id, 200);
  v_request gateledger_private.approval_requests;
begin
  if v_thread_id is not null then
    select * into v_request from gateledger_private.approval_requests r
    where r.thread_id = v_thread_id and r.revision_id = 'original' and (v_task_id is null or r.task_id = v_task_id)
      and gateledger_private.is_own(v_caller.id, r.principal, r.created_at);
    if not found then
      perform gateledger_private.no_such_thread(v_thread_id);
    end if;
  elsif v_task_id is not null then
    select * into v_request from gateledger_private.approval_requests r
    where r.principal = v_caller.id and r.task_id = v_task_id and not r.is_revision
    order by r.id desc limit 1;
    if not found and starts_with(v_caller.id, 'role:') then
      select * into v_request from gateledger_private.approval_requests r
      where r.principal = 'login:' || session_user and r.task_id = v_task_id and not r.is_revision
        and gateledger_private.is_own(v_caller.id, r.principal, r.created_at)
      order by r.id desc limit 1;
    end if;
    if not found then
      perform gateledger_private.fail('not_found',
        format('The task %s has no request.', gateledger_private.quoted(v_task_id)),
        'A task is seen only by the caller that made it.');
    end if;
  else
    perform gateledger_private.fail('invalid_argument', 'thread_id or task_id is required.',
      'Prefer thread_id: it names one request.');
  end if;
  return gateledger_private.settled_decision(v_request);
end
$$;

comment on function gateledger.get_decision is
  'Where one of the caller''s requests stands, with its token once a person has approved it.

  thread_id: The review thread.
  task_id: A task, for its latest request.
  returns: status, next_action, task_id, thread_id, revision_id, tool_name, reason, policy_version, message (the
    reviewer''s), expires_at, comments (when some followed a request for changes) and, while it can be spent,
    approval_token.';
