-- The MCP tools of the approval gate.

create or replace function gateledger_private.approval_result(decision jsonb, wait integer default 0)
returns jsonb
language plpgsql stable
as $$
declare
  v_guidance text := case decision ->> 'next_action'
    when 'wait' then 'Do not run it yet, and do not ask again. Call get_decision with this thread_id and wait=3 '
      '(up to 25, if your calls may take that long) until the status changes.'
    when 'revise' then 'Do not run it. Call submit_revision on this thread with the changes asked for.'
    when 'replan' then 'Do not run it. Find another way, or stop.'
    when 'execute' then case
      when decision ->> 'status' = 'approved'
      then 'First call validate_approval_token with the token as signature and the exact call. Run it once, '
        'and only if that says valid.'
      when decision ->> 'thread_id' is not null then 'Run exactly the call of this revision, and no earlier one.'
      else 'Run exactly the call that you proposed.'
    end
    else 'Do not run it. Stop.'
  end;
begin
  if decision ? 'paused' then
    v_guidance := 'Do not run it, and make no other call. End your turn, and tell the user.';
  end if;
  return jsonb_build_object(
    'data', decision,
    'guidance', v_guidance,
    -- The server does the waiting, so that it holds no connection meanwhile.
    'wait', least(gateledger_private.checked_integer('wait', wait, 0, 2147483647), 25),
    'text', concat_ws(e'\n',
      format('status=%s next_action=%s', decision ->> 'status', decision ->> 'next_action') || (
        select string_agg(format(' %s=%s', field, gateledger_private.quoted(decision ->> field, null)), '' order by n)
        from unnest('{task_id,thread_id,revision_id,tool_name,expires_at,approval_token}'::text[])
          with ordinality f (field, n)
        where decision ->> field is not null
      ),
      gateledger_private.visible(decision ->> 'reason'),
      case
        when decision ->> 'message' is not null then
          'The reviewer says: ' || gateledger_private.quoted(decision ->> 'message', null)
      end,
      (
        select string_agg('A reviewer adds: ' || gateledger_private.quoted(comment, null), e'\n')
        from jsonb_array_elements_text(decision -> 'comments') comment
      ),
      v_guidance
    )
  );
end
$$;

comment on function gateledger_private.approval_result is 'A decision for a model, with what to do next.';

create or replace function gateledger_app.tool_request_decision(
  task_id text, tool_name text, subject text, payload jsonb default '{}', workflow_name text default null,
  task_label text default null, preview text default null, summary text default null, risk_level text default null,
  expires_in integer default null, idempotency_key text default null, rejoin boolean default false
)
returns jsonb
language sql volatile security definer
set search_path = pg_catalog, pg_temp
return gateledger_private.approval_result(gateledger.request_decision(
  task_id, tool_name, subject, payload, workflow_name, task_label, preview, summary, risk_level, expires_in,
  idempotency_key, rejoin
));

comment on function gateledger_app.tool_request_decision is
  'Ask before you run a tool. Run it only on allow, or on approved once the token validates. Follow next_action.';

create or replace function gateledger_app.tool_request_decision_and_poll(
  task_id text, tool_name text, subject text, payload jsonb default '{}', workflow_name text default null,
  task_label text default null, preview text default null, summary text default null, risk_level text default null,
  expires_in integer default null, idempotency_key text default null, wait integer default 3,
  rejoin boolean default false
)
returns jsonb
language sql volatile security definer
set search_path = pg_catalog, pg_temp
return gateledger_private.approval_result(gateledger.request_decision(
  task_id, tool_name, subject, payload, workflow_name, task_label, preview, summary, risk_level, expires_in,
  idempotency_key, rejoin
), wait);

comment on function gateledger_app.tool_request_decision_and_poll is
  'Ask before you run a tool, and wait a little for a person if one must decide. Run it only on allow, or on
  approved once the token validates.

  wait: Seconds to wait while it is pending_review, at most 25. Some clients give up on a call after 5.';

create or replace function gateledger_app.tool_get_decision(
  thread_id text default null, task_id text default null, wait integer default 0
)
returns jsonb
language sql stable security definer
set search_path = pg_catalog, pg_temp
return gateledger_private.approval_result(gateledger.get_decision(thread_id, task_id), wait);

comment on function gateledger_app.tool_get_decision is
  'See where one of your requests stands, with the reviewer''s message and, once it is approved, the token.

  thread_id: The review thread. Prefer it to task_id.
  task_id: A task, for its latest request.
  wait: Seconds to wait while it is pending_review, at most 25. Some clients give up on a call after 5.';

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

create or replace function gateledger_app.tool_validate_approval_token(
  task_id text, signature text, tool_name text default null, payload jsonb default null
)
returns jsonb
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_outcome jsonb := gateledger.validate_approval(task_id, signature, tool_name, payload);
  v_guidance text := case
    when v_outcome ? 'paused' then 'Do not run the call, and make no other. End your turn, and tell the user.'
    else 'Do not run the call.'
  end;
begin
  -- Part of a call would be another call, so a long payload is left out whole.
  if length(v_outcome::text) > gateledger_private.result_budget(20000) then
    v_outcome := v_outcome - 'payload'
      || '{"left_out": "The payload is too long to repeat. It is the one that you sent for this revision."}';
  -- So would one with its invisible characters spelled out.
  elsif gateledger_private.structured_text(v_outcome -> 'payload') <> v_outcome ->> 'payload' then
    v_outcome := v_outcome - 'payload'
      || '{"left_out": "The payload holds invisible characters. It is the one that you sent for this revision."}';
  end if;

  if v_outcome -> 'valid' = 'true' then
    return jsonb_build_object('data', v_outcome,
      'guidance', 'The token is now spent. Run this tool once, with exactly this payload.',
      'text', format('valid=true. The token is now spent. Run %s once, with exactly this payload: %s',
        gateledger_private.quoted(v_outcome ->> 'tool_name', null),
        coalesce(v_outcome ->> 'payload', v_outcome ->> 'left_out')));
  end if;
  return jsonb_build_object('data', v_outcome, 'guidance', v_guidance, 'text',
    format('valid=false reason=%s. %s %s', v_outcome ->> 'reason', v_outcome ->> 'message', v_guidance));
end
$$;

comment on function gateledger_app.tool_validate_approval_token is
  'Spend an approval just before you run the call. It works once, and only for the call that was approved.

  task_id: The task that the approval belongs to.
  signature: The approval_token.
  tool_name: The tool that you are about to run.
  payload: Its exact arguments.';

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
