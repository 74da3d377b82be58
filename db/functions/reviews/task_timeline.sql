create or replace function gateledger_private.task_timeline(thread gateledger_private.review_threads, whole boolean)
returns jsonb
language plpgsql stable
as $$
begin
  return (
    with requests as (
      select * from gateledger_private.approval_requests r
      where r.principal = thread.principal and r.task_id = thread.task_id
    ), items (at, thread_id, item, payload) as (
      select r.created_at, r.thread_id, jsonb_build_object(
        'kind', case
          when r.is_revision then 'revision'
          else 'request'
        end, 'by', r.requested_by, 'revision_id', r.revision_id,
        'tool_name', r.tool_name, 'subject', r.subject, 'status', r.status, 'reason', r.reason
      ), null::jsonb
      from requests r
      union all
      select v.created_at, r.thread_id, jsonb_build_object(
        'kind', 'review', 'by', v.reviewer, 'revision_id', r.revision_id, 'action', v.action, 'message', v.message,
        'decision_id', v.decision_id
      ), null
      from requests r join gateledger_private.reviews v on v.request_id = r.id
      union all
      select e.created_at, e.thread_id, jsonb_build_object(
        'kind', 'event', 'source', e.source, 'event_type', e.event_type, 'event_summary', e.event_summary
      ), e.payload
      from gateledger_private.task_events e where e.principal = thread.principal and e.task_id = thread.task_id
      union all
      select u.created_at, r.thread_id, jsonb_build_object(
        'kind', 'token_use', 'valid', u.refusal is null, 'reason', u.refusal,
        'message', gateledger_private.refusal_text(u.refusal)
      ), null
      from gateledger_private.token_uses u
      left join gateledger_private.reviews v on v.id = u.review_id
      left join gateledger_private.approval_requests r on r.id = v.request_id
      where u.principal = thread.principal and u.task_id = thread.task_id
    ), shown as (
      -- This thread's own history comes first, so that a flood of events cannot push it out.
      select * from items order by thread_id is distinct from thread.id, at desc limit case when not whole then 100 end
    )
    select jsonb_build_object(
      'timeline_total', (select count(*) from items),
      'timeline', array(
        select item || jsonb_build_object('at', gateledger_private.utc(at), 'thread_id', thread_id) || case
          when payload is null then '{}'
          when whole or length(payload::text) <= 4000 then jsonb_build_object('payload', payload)
          else jsonb_build_object('payload_left_out', true)
        end
        from shown order by at
      )
    )
  );
end
$$;

comment on function gateledger_private.task_timeline is
  'What happened in a thread''s task, oldest first: all of it, or 100 items without bulky payloads.';
