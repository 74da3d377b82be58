-- The data of a task's story, and of one of its events. A task's address is the id of any of its requests.

create or replace function gateledger_private.sees_request(sight jsonb[], owner text, thread_id text)
returns boolean
language plpgsql stable
as $$
begin
  if gateledger_private.sees(sight, owner, null) then
    return true;
  end if;
  return thread_id is not null and exists (
    select from gateledger_private.review_threads t
    where t.id = thread_id and gateledger_private.sees(sight, t.owner, t.requirements)
  );
end
$$;

comment on function gateledger_private.sees_request is 'Whether a request is in sight: with its task, or its thread.';

create or replace function gateledger_private.request_to_read(id text)
returns gateledger_private.approval_requests
language plpgsql stable
as $$
declare
  v_id bigint := substring(id from '^[0-9]{1,18}$')::bigint;
  v_request gateledger_private.approval_requests;
begin
  select * into v_request from gateledger_private.approval_requests r
  where r.id = v_id and gateledger_private.sees_request(gateledger_private.current_sight(), r.owner, r.thread_id);
  if not found then
    perform gateledger_private.fail('not_found', format('There is no call %s.', gateledger_private.quoted(id)),
      'Check the link, or look in Activity.');
  end if;
  return v_request;
end
$$;

comment on function gateledger_private.request_to_read is
  'The request with the id in a page''s address, if the signed-in person sees it.';

create or replace function gateledger_private.story_items(principal text, task_id text)
returns table (kind text, id bigint, at timestamptz)
language plpgsql stable
as $$
declare
  v_sight jsonb[] := gateledger_private.current_sight();
begin
  return query
  select 'call', r.id, r.created_at from gateledger_private.approval_requests r
  where r.principal = story_items.principal and r.task_id = story_items.task_id
    -- The first test is inlined, and spares a call for each row of one's own task.
    and (
      gateledger_private.sees(v_sight, r.owner, null) or gateledger_private.sees_request(v_sight, r.owner, r.thread_id)
    )
  union all
  select 'event', e.id, e.created_at from gateledger_private.task_events e
  where e.principal = story_items.principal and e.task_id = story_items.task_id
    and gateledger_private.sees(v_sight, e.owner, null)
  union all
  select 'refusal', u.id, u.created_at from gateledger_private.token_uses u
  where u.principal = story_items.principal and u.task_id = story_items.task_id and u.refusal is not null
    and gateledger_private.sees(v_sight, u.owner, null);
end
$$;

comment on function gateledger_private.story_items is
  'The calls, events and refused uses of approvals in a task that the signed-in person sees, in no order.';

create or replace function gateledger_private.story_call(request_id bigint)
returns jsonb
language plpgsql stable
as $$
begin
  return (
    select to_jsonb(shown) from (
      select r.id, r.thread_id, r.tool_name, gateledger_private.clip(r.subject, 240) as subject, r.task_label, r.status,
        gateledger_private.clip(r.reason, 300) as reason, r.approved_by, r.rejected_by, r.by_standing_approval,
        r.approval, r.outcome, r.erased_at is not null as is_erased,
        (select count(*) from gateledger_private.reviews v where v.request_id = r.id) as answer_count,
        array(
          select jsonb_build_object(
            'by', v.reviewer, 'action', v.action, 'message', gateledger_private.clip(v.message, 1000))
          from (select * from gateledger_private.reviews v where v.request_id = r.id order by v.id desc limit 4) v
          order by v.id
        ) as answers
      from gateledger.requests r where r.id = story_call.request_id
    ) shown
  );
end
$$;

comment on function gateledger_private.story_call is
  'A call as a story tells it: who or what answered, the last things that people said, and how it turned out.';

create or replace function gateledger_private.story_event(event_id bigint)
returns jsonb
language plpgsql stable
as $$
declare
  v_event gateledger_private.task_events;
  v_request_id bigint;
begin
  select * into strict v_event from gateledger_private.task_events e where e.id = event_id;
  v_request_id := substring(v_event.payload ->> 'gate_request_id' from '^[0-9]{1,18}$')::bigint;
  if v_request_id is not null and v_event.event_type like 'tool.%' and exists (
    select from gateledger.requests r
    where r.id = v_request_id and r.task_id = v_event.task_id and r.ran_at = v_event.created_at
  ) then
    return null;
  end if;

  return jsonb_build_object(
    'id', v_event.id, 'thread_id', v_event.thread_id, 'source', v_event.source, 'event_type', v_event.event_type,
    'event_summary', gateledger_private.clip(v_event.event_summary, 1000),
    'is_erased', v_event.erasure_id is not null,
    'payload', case when pg_column_size(v_event.payload) <= 1000 and length(v_event.payload::text) <= 1000
      then v_event.payload::text end
  );
end
$$;

comment on function gateledger_private.story_event is
  'An event, with its payload if that is short. Null for the report of a call''s outcome, which the call shows.';

create or replace function gateledger_app.task_page(token text, request_id text, query text)
returns jsonb
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
-- Estimated at 4,300 for 30,000 requests. In a larger record, it would be compiled from 100,000.
set jit = off
as $$
declare
  v_size constant integer := 500;
  v_viewer jsonb := gateledger_app.viewer(token);
  v_request gateledger_private.approval_requests := gateledger_private.request_to_read(request_id);
  v_asked_page integer :=
    (gateledger_private.checked_filters('story', gateledger_private.parse_json('The query', query)) -> 'page')::integer;
begin
  return (
    with items as (
      select i.*, (row_number() over (order by i.at, i.kind, i.id) - 1) / v_size + 1 as page
      from gateledger_private.story_items(v_request.principal, v_request.task_id) i
    ), whole as (
      select count(*) filter (where kind = 'call') as calls, min(at) as began_at, max(page) as pages,
        least(coalesce(v_asked_page, min(page) filter (where kind = 'call' and id = v_request.id)), max(page)) as page
      from items
    ), told as materialized (
      select i.*, case i.kind
        when 'call' then gateledger_private.story_call(i.id)
        when 'event' then gateledger_private.story_event(i.id)
        else (
          select jsonb_build_object('id', u.id, 'message', gateledger_private.refusal_text(u.refusal))
          from gateledger_private.token_uses u where u.id = i.id
        )
      end as item
      from items i where i.page = (select page from whole)
    )
    select v_viewer || jsonb_build_object(
      'request_id', v_request.id, 'task_id', v_request.task_id, 'requested_by', v_request.requested_by,
      'owner', v_request.owner, 'may_stop', exists (
        select from gateledger_private.api_keys k
        where 'key:' || k.id = v_request.principal and k.revoked_at is null
          and gateledger_private.may_pause(gateledger_private.presented_person(), k)
      ),
      'workflow_name', v_request.workflow_name, 'calls', whole.calls,
      'began_at', gateledger_private.utc(whole.began_at), 'page', whole.page, 'pages', whole.pages,
      'is_partial', not gateledger_private.sees(gateledger_private.current_sight(), v_request.owner, null),
      'entries', array(
        select item || jsonb_build_object('kind', kind, 'at', gateledger_private.utc(at)) from told
        where item is not null order by at, kind, id
      )
    )
    from whole
  );
end
$$;

comment on function gateledger_app.task_page is
  'The story of a request''s task, oldest first, 500 items a page. By default it is the page that holds the request.';

create or replace function gateledger_app.event_download(event_id text)
returns text
language plpgsql stable security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_id bigint := substring(event_id from '^[0-9]{1,18}$')::bigint;
  v_event text;
begin
  perform gateledger_private.presented_person();
  select to_json(e) into v_event from gateledger.events e
  where e.id = v_id and gateledger_private.sees(gateledger_private.current_sight(), e.owner, null);
  if not found then
    perform gateledger_private.fail('not_found', format('There is no event %s.', gateledger_private.quoted(event_id)),
      'Check the link.');
  end if;
  return v_event;
end
$$;

comment on function gateledger_app.event_download is 'One event, whole, as JSON text, for the signed-in person.';
