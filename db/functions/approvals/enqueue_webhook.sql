create or replace function gateledger_private.enqueue_webhook(
  thread gateledger_private.review_threads, type text, message text, to_reviewers boolean default false
)
returns void
language plpgsql volatile
-- Planning this for each call's values would cost more than running it.
set plan_cache_mode = force_generic_plan
as $$
begin
  if not exists (select from gateledger_private.webhooks) then
    return;
  end if;

  insert into gateledger_private.webhook_outbox (webhook_id, body)
  select w.id, jsonb_build_object(
    'type', type,
    'timestamp', gateledger_private.utc(clock_timestamp()),
    'thread_id', thread.id,
    'task_id', thread.task_id,
    'revision_id', r.revision_id,
    'decision', gateledger_private.status_of(thread.state),
    'message', message,
    'workflow_name', r.workflow_name,
    'task_label', r.task_label
  ) || case when to_reviewers then jsonb_build_object(
    'tool_name', r.tool_name, 'subject', r.subject, 'risk_level', r.risk_level,
    'expires_at', gateledger_private.utc(thread.expires_at)
  ) else '{}' end
  from gateledger_private.webhooks w
  left join gateledger_private.api_keys k on k.id = w.key_id
  join gateledger_private.approval_requests r on r.id = thread.request_id
  where w.gone_at is null and case
    when to_reviewers then w.key_id is null
    else 'key:' || k.id = thread.principal and k.revoked_at is null
  end
  -- A webhook that is being removed is then passed over, and cannot fail the decision.
  for key share of w;
end
$$;

comment on function gateledger_private.enqueue_webhook is
  'Puts news of a thread in the outbox. It never holds a token or a payload.';
