create or replace function gateledger_private.thread_outcome(thread gateledger_private.review_threads)
returns jsonb
language plpgsql stable
as $$
declare
  v_approval text := thread.approval;
  v_standing_until text;
  v_report text;
begin
  if thread.state in ('pending_review', 'changes_requested') then
    return null;
  end if;
  if v_approval = 'unspent' and thread.approval_expires_at <= statement_timestamp() then
    v_approval := 'lapsed';
  end if;
  if thread.standing_until > statement_timestamp() then
    -- It may have ended early, as when the same call was rejected or its giver was disabled.
    select gateledger_private.utc(s.standing_until) into v_standing_until
    from gateledger_private.standing_approvals s where s.thread_id = thread.id;
  end if;

  if v_approval = 'spent' or thread.state = 'allow' then
    select substr(e.event_type, length('tool.') + 1) into v_report from gateledger_private.task_events e
    where e.event_type in ('tool.succeeded', 'tool.failed') and e.payload ->> 'thread_id' is not null
      and left(e.payload ->> 'thread_id', 40) = thread.id and e.principal = thread.principal
    order by e.id desc limit 1;
  end if;

  return jsonb_build_object(
    'decided_by', (
      select coalesce(v.approvers, array[v.reviewer]) from gateledger_private.reviews v
      where v.request_id = thread.request_id and v.action in ('approve', 'reject')
    ),
    'approval', v_approval,
    'approval_expires_at', gateledger_private.utc(thread.approval_expires_at),
    'standing_until', v_standing_until,
    'reported', v_report
  );
end
$$;

comment on function gateledger_private.thread_outcome is
  'Who decided a closed thread, what became of its approval, and whether its agent reported "succeeded" or "failed".';
