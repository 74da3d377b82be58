-- A task's requests, answers and events, in order.

create or replace function gateledger_private.timeline_items(thread gateledger_private.review_threads, how_many bigint)
returns table (is_own boolean, placed_at timestamptz, at timestamptz, thread_id text, item jsonb, payload jsonb)
language plpgsql stable
as $$
declare
  v_sight jsonb[] := gateledger_private.current_sight();
  v_sees_task boolean := gateledger_private.sees(v_sight, thread.owner, null);
begin
  -- Each source gives the thread's own rows and the latest of its task's, so a long task is never read whole.
  return query
  with requests as (
    select r.id, r.thread_id, r.created_at, r.is_revision, r.requested_by, r.revision_id, r.tool_name, r.subject,
      r.status, r.reason
    from gateledger_private.approval_requests r
    where r.id = any (array(
      select own.id from gateledger_private.approval_requests own where own.thread_id = thread.id
    ) || array(
      select other.id from gateledger_private.approval_requests other
      where other.principal = thread.principal and other.task_id = thread.task_id
        and v_sees_task and gateledger_private.sees(v_sight, other.owner, null)
      order by other.id desc limit how_many
    ))
  ), answers as (
    select v.*, r.thread_id, r.revision_id, r.created_at as asked_at
    from requests r, lateral (
      select * from gateledger_private.reviews v where v.request_id = r.id order by v.id desc limit how_many
    ) v
  ), events as (
    select * from gateledger_private.task_events e
    where e.id = any (array(
      select own.id from gateledger_private.task_events own
      where own.thread_id = thread.id order by own.id desc limit how_many
    ) || array(
      select other.id from gateledger_private.task_events other
      where other.principal = thread.principal and other.task_id = thread.task_id
        and v_sees_task and gateledger_private.sees(v_sight, other.owner, null)
      order by other.id desc limit how_many
    ))
  ), uses as (
    select u.*, (
      select r.thread_id from gateledger_private.reviews v
      join gateledger_private.approval_requests r on r.id = v.request_id where v.id = u.review_id
    ) as thread_id
    from gateledger_private.token_uses u
    where u.id = any (array(
      select own.id from gateledger_private.token_uses own
      where own.principal = thread.principal and own.task_id = thread.task_id and own.review_id = (
        select v.id from gateledger_private.reviews v where v.request_id = thread.request_id and v.action = 'approve'
      )
      order by own.id desc limit how_many
    ) || array(
      select other.id from gateledger_private.token_uses other
      where other.principal = thread.principal and other.task_id = thread.task_id
        and v_sees_task and gateledger_private.sees(v_sight, other.owner, null)
      order by other.id desc limit how_many
    ))
  )
  select r.thread_id is not distinct from thread.id, r.created_at, r.created_at, r.thread_id, jsonb_build_object(
    'kind', case when r.is_revision then 'revision' else 'request' end, 'by', r.requested_by,
    'revision_id', r.revision_id, 'tool_name', r.tool_name, 'subject', r.subject, 'status', r.status, 'reason', r.reason
  ), null::jsonb
  from requests r
  union all
  -- Another thread's review is on the page of the request that it answers.
  select a.thread_id = thread.id, case when a.thread_id = thread.id then a.created_at else a.asked_at end,
    a.created_at, a.thread_id, jsonb_build_object(
      'kind', 'review', 'by', a.reviewer, 'revision_id', a.revision_id, 'action', a.action, 'message', a.message,
      'erased', a.erasure_id is not null,
      'decision_id', a.decision_id, 'standing_until', gateledger_private.utc(a.standing_until),
      'standing_scope', a.standing_scope
    ), null
  from answers a
  union all
  select e.thread_id is not distinct from thread.id, e.created_at, e.created_at, e.thread_id, jsonb_build_object(
    'kind', 'event', 'source', e.source, 'event_type', e.event_type, 'event_summary', e.event_summary,
    'erased', e.erasure_id is not null
  ), e.payload
  from events e
  union all
  select u.thread_id is not distinct from thread.id, u.created_at, u.created_at, u.thread_id, jsonb_build_object(
    'kind', 'token_use', 'valid', u.refusal is null, 'reason', u.refusal,
    'message', gateledger_private.refusal_text(u.refusal)
  ), null
  from uses u;
end
$$;

comment on function gateledger_private.timeline_items is
  'At least the first how_many items of a thread''s timeline, in no order, or all of them for null.';

create or replace function gateledger_private.timeline_length(thread gateledger_private.review_threads)
returns bigint
language plpgsql stable
as $$
declare
  v_sight jsonb[] := gateledger_private.current_sight();
begin
  if not gateledger_private.sees(v_sight, thread.owner, null) then
    return (select count(*) from gateledger_private.timeline_items(thread, null));
  end if;
  return (
    select sum(task.items) from (
      select r.principal, r.task_id, r.owner,
        1 + (select count(*) from gateledger_private.reviews v where v.request_id = r.id)
      from gateledger_private.approval_requests r
      union all
      select e.principal, e.task_id, e.owner, 1 from gateledger_private.task_events e
      union all
      select u.principal, u.task_id, u.owner, 1 from gateledger_private.token_uses u
    ) task (principal, task_id, owner, items)
    where task.principal = thread.principal and task.task_id = thread.task_id
      and gateledger_private.sees(v_sight, task.owner, null)
  );
end
$$;

comment on function gateledger_private.timeline_length is 'How many items of a thread''s timeline the caller sees.';

create or replace function gateledger_private.task_timeline(
  thread gateledger_private.review_threads, page integer, whole boolean
)
returns jsonb
language plpgsql stable
as $$
declare
  v_room constant bigint := 40000000;
  v_size bigint := case when not whole then 100 end;
  v_skip bigint := coalesce((page - 1) * v_size, 0);
begin
  return (
    with found as (
      -- This thread's own history comes first, so that a flood of events cannot push it out.
      select i.*, row_number() over (order by i.is_own desc, i.placed_at desc, i.at desc) as place
      from gateledger_private.timeline_items(thread, v_skip + v_size + 1) i
    ), listed as (
      select f.at, f.place, f.payload is not null as has_payload,
        f.item || jsonb_build_object('at', gateledger_private.utc(f.at), 'thread_id', f.thread_id) as item,
        case when whole or length(f.payload::text) <= 4000 then f.payload::text end as payload
      from found f where whole or f.place between v_skip + 1 and v_skip + v_size
    ), measured as (
      select *, sum(gateledger_private.unpacked_bytes(payload)) over (order by place) <= v_room as fits from listed
    )
    select jsonb_build_object(
      'page', page,
      'continues', exists (select from found where place > v_skip + v_size),
      'entries', array(
        select item || case
          when not has_payload then '{}'
          when payload is not null and fits then jsonb_build_object('payload', payload)
          else jsonb_build_object('payload_left_out', true)
        end
        from measured order by at
      )
    )
  );
end
$$;

comment on function gateledger_private.task_timeline is
  'What happened in a thread''s task, oldest first: all of it, or a page of 100 items without bulky payloads.
  Payloads are JSON text, and those past 40 MB of unpacking are left out.';
