-- What lets a page follow along: the first page's wait for a call, and what an open tab asks every second.

create or replace function gateledger_app.start_page(token text)
returns jsonb
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_viewer jsonb := gateledger_app.viewer(token);
  v_first_id bigint := (select min(r.id) from gateledger_private.approval_requests r);
begin
  return v_viewer || jsonb_build_object(
    'has_policy', exists (select from gateledger_private.policy_versions),
    'has_calls', v_first_id is not null,
    'first_call', (
      select gateledger_private.story_call(r.id) || jsonb_build_object('requested_by', r.requested_by)
      from gateledger_private.approval_requests r
      where r.id = v_first_id
        and gateledger_private.sees_request(gateledger_private.current_sight(), r.owner, r.thread_id)
    )
  );
end
$$;

comment on function gateledger_app.start_page is
  'Whether the gate has a policy and has had a call, and its first call if the signed-in person sees that.';

create or replace function gateledger_private.task_mark(principal text, task_id text)
returns text
language plpgsql stable
as $$
begin
  -- Each is one step along an index. Only the latest row is asked whether it is seen, so no task is ever read through.
  return (
    select string_agg(latest.id::text, ' ') from (
      (
        select r.id, r.owner from gateledger_private.approval_requests r
        where r.principal = task_mark.principal and r.task_id = task_mark.task_id order by r.id desc limit 1
      ) union all (
        select e.id, e.owner from gateledger_private.task_events e
        where e.principal = task_mark.principal and e.task_id = task_mark.task_id order by e.id desc limit 1
      ) union all (
        select u.id, u.owner from gateledger_private.token_uses u
        where u.principal = task_mark.principal and u.task_id = task_mark.task_id order by u.id desc limit 1
      )
    ) latest
    where gateledger_private.sees((select gateledger_private.current_sight()), latest.owner, null)
  );
end
$$;

comment on function gateledger_private.task_mark is
  'A text that changes when a task gains a call, an event or a spend.';

create or replace function gateledger_app.pulse(token text, request_id text, thread_id text, wants_next boolean)
returns jsonb
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
-- Estimated at 4,300 for 30,000 requests. In a larger record, it would be compiled from 100,000.
set jit = off
as $$
declare
  v_viewer jsonb := gateledger_app.viewer(token);
  v_person gateledger_private.people := gateledger_private.presented_person();
  v_request gateledger_private.approval_requests;
  v_thread gateledger_private.review_threads;
  v_principal text;
  v_task_id text;
  v_open text;
  v_mine gateledger_private.inbox_filter;
begin
  if thread_id is not null then
    v_thread := gateledger_private.thread_to_read(thread_id);
  elsif request_id is not null then
    v_request := gateledger_private.request_to_read(request_id);
  end if;
  v_principal := coalesce(v_thread.principal, v_request.principal);
  v_task_id := coalesce(v_thread.task_id, v_request.task_id);
  v_mine.mine := true;

  select concat_ws(' ', count(*), sum(t.request_id), max(t.changed_at), count(*) filter (where t.nobody_waits),
    max((select max(v.id) from gateledger_private.reviews v where v.request_id = t.request_id)))
  into v_open
  from (
    select t.request_id, t.changed_at, t.waited_until <= statement_timestamp() as nobody_waits
    from gateledger_private.matching_threads(null, v_person) t
    where t.state in ('pending_review', 'changes_requested') and t.expires_at > statement_timestamp()
      and (v_principal is null or (t.principal, t.task_id) = (v_principal, v_task_id))
    order by t.expires_at desc limit 1000
  ) t;

  return v_viewer || jsonb_build_object(
    'mark', encode(sha256(convert_to(concat_ws('|',
      v_viewer, v_open, v_thread.state, v_thread.approval, gateledger_private.task_mark(v_principal, v_task_id),
      -- People act slowly enough for any verdict in sight, change of policy or erasure to be worth a look.
      (select sum(c.decisions) from gateledger_private.seen_tallies c where c.gate = 'tool_call'),
      (select max(a.id) from gateledger_private.admin_events a),
      (select min(r.id) from gateledger_private.approval_requests r)
    ), 'UTF8')), 'hex'),
    'next', case when wants_next then (
      select t.id from gateledger_private.matching_threads(v_mine, v_person) t
      where t.principal = v_principal and t.state = 'pending_review' and t.expires_at > statement_timestamp()
      order by t.opened_at desc limit 1
    ) end
  );
end
$$;

comment on function gateledger_app.pulse is
  'A mark that changes when the page of a thread or of a request''s task should be drawn again, or with neither, the
  inbox. It reads open threads and the ends of indexes, and no history. "next" is the latest thread of the same caller
  that waits for this person.';
