-- The threads that wait, most pressing first.

create or replace function gateledger_private.risk_rank(risk_level text)
returns integer
language sql immutable parallel safe
return case risk_level when 'critical' then 1 when 'high' then 2 when 'low' then 4 else 3 end;

comment on function gateledger_private.risk_rank is 'Sorts the riskiest first. A call with no level counts as medium.';

-- The inbox's two indexes are on the next two functions. Spelt as plain columns, a look-up for one caller or call could
-- use any index of open threads, and after a flood the planner chose one that read them all for each look-up.

create or replace function gateledger_private.lane(principal text, state text, risk_rank integer)
returns text
language sql immutable parallel safe
return case when state in ('pending_review', 'changes_requested') then state || risk_rank::text || principal end;

comment on function gateledger_private.lane is 'What open threads share when only their deadlines order them.';

create or replace function gateledger_private.sameness(call_digest text, principal text, state text, risk_level text)
returns text
language sql immutable parallel safe
return case when state in ('pending_review', 'changes_requested')
  then call_digest || ' ' || state || ' ' || coalesce(risk_level, '') || ' ' || principal
end;

comment on function gateledger_private.sameness is 'What identical open threads share.';

create or replace function gateledger_private.matching_threads(
  filter gateledger_private.inbox_filter, person gateledger_private.people
)
returns setof gateledger_private.review_threads
-- Plain SQL, so that it is planned as part of its caller's query, with that query's index and limit.
language sql stable
begin atomic
  select t.* from gateledger_private.review_threads t
  where gateledger_private.sees((select gateledger_private.current_sight()), t.owner, t.requirements)
    and ((filter).risk is null or t.risk_level = (filter).risk)
    and ((filter).mine is not true or (
      t.state = 'pending_review'
      -- An admin may answer for an owner, but the thread waits for the owner.
      and gateledger_private.owner_rule_counts(t.owner, t.requirements, (person).name, is_admin => false)
      and gateledger_private.may_answer(t.requirements, (select gateledger_private.person_groups((person).id)))
      and not exists (
        select from gateledger_private.reviews v
        where v.request_id = t.request_id and v.action = 'vote' and v.reviewer = (person).name
          and v.reviewer = any (gateledger_private.voters(t.request_id, t.requirements))
        offset 0
      )
    ))
    and (coalesce((filter).tool, (filter).agent, (filter).query) is null or exists (
      select from gateledger_private.approval_requests r, gateledger_private.fold((filter).query) sought
      where r.id = t.request_id
        and ((filter).tool is null or gateledger_private.fold(r.tool_name) = gateledger_private.fold((filter).tool))
        and (
          (filter).agent is null or gateledger_private.fold(r.requested_by) = gateledger_private.fold((filter).agent)
        )
        and (
          sought is null
          or strpos(gateledger_private.fold(concat_ws(' ', t.id, r.task_id, r.tool_name, r.subject)), sought) > 0
          -- The same text as it is written inside a JSON string, where a quote has a backslash.
          or strpos(gateledger_private.fold(r.payload::text), substr(left(to_jsonb(sought)::text, -1), 2)) > 0
        )
      -- An offset keeps each of these a look-up for one thread, and never a hash of the whole table.
      offset 0
    ));
end;

comment on function gateledger_private.matching_threads is
  'The threads, open or closed, that are in sight and pass the inbox''s filters. A person''s lists and counts of threads
  read this.';

create or replace function gateledger_private.callers_threads(
  caller text, filter gateledger_private.inbox_filter, person gateledger_private.people, how_many bigint,
  is_grouped boolean
)
returns table (id text, urgency integer, expires_at timestamptz, place bigint)
language sql stable
begin atomic
  -- A lateral join takes the bands in turn, so the limit stops it at the first that fills the page.
  select t.id, band.urgency, t.expires_at, row_number() over () as place
  from gateledger_private.urgency_bands band, lateral (
    select t.id, t.expires_at from unnest(band.risks) risk, lateral (
      -- The start of one range of review_threads_open_by_urgency.
      select t.id, t.expires_at from gateledger_private.matching_threads(filter, person) t
      where gateledger_private.lane(t.principal, t.state, gateledger_private.risk_rank(t.risk_level))
          = gateledger_private.lane(caller, band.state, risk)
        and t.expires_at > band.after and t.expires_at <= band.until
        and (not is_grouped or (
          select earlier.id from gateledger_private.matching_threads(filter, person) earlier
          where gateledger_private.sameness(earlier.call_digest, earlier.principal, earlier.state, earlier.risk_level)
              = gateledger_private.sameness(t.call_digest, t.principal, t.state, t.risk_level)
            and earlier.expires_at > statement_timestamp()
            and (earlier.expires_at, earlier.id) < (t.expires_at, t.id)
          -- The nearest, so that each of many repeats takes one step.
          order by earlier.expires_at desc, earlier.id desc limit 1
        ) is null)
      order by t.expires_at, t.id limit how_many
    ) t
    order by t.expires_at, t.id limit how_many
  ) t
  limit how_many;
end;

comment on function gateledger_private.callers_threads is
  'One caller''s most urgent open threads that match. When grouped, the first of identical ones stands for them all.';

create or replace function gateledger_private.open_threads(
  filter gateledger_private.inbox_filter, person gateledger_private.people, how_many bigint, is_grouped boolean
)
returns text[]
language plpgsql stable
-- The look-ups of unused filters raise the estimate enough to set off compiling: 257 ms against 139 for three pages.
set jit = off
-- Planned for each call, the inbox of 10,000 open threads took 48 ms longer.
set plan_cache_mode = force_generic_plan
as $$
declare
  v_turn constant integer := 5;
begin
  return array(
    with recursive callers (principal) as (
      -- One step along the index for each caller, however many threads it has.
      select min(t.principal) from gateledger_private.review_threads t
      where t.state in ('pending_review', 'changes_requested')
      union all
      select (
        select min(t.principal) from gateledger_private.review_threads t
        where t.state in ('pending_review', 'changes_requested') and t.principal > c.principal
      )
      from callers c where c.principal is not null
    ), first_turn as (
      select c.principal, t.*
      from callers c, gateledger_private.callers_threads(c.principal, filter, person, v_turn, is_grouped) t
    ), later_turns as (
      select f.principal, t.*
      from first_turn f, gateledger_private.callers_threads(f.principal, filter, person, how_many, is_grouped) t
      where (select count(*) from first_turn) < how_many and f.place = v_turn and t.place > v_turn
    )
    select t.id from (select * from first_turn union all select * from later_turns) t
    -- A caller names its own risk and deadline, so by urgency alone it could bury everyone else's threads.
    order by (t.place - 1) / v_turn, t.urgency, t.expires_at, t.id
    limit how_many
  );
end
$$;

comment on function gateledger_private.open_threads is
  'The ids of the first open threads that match: the five most urgent of each caller, then the next five of each, and
  so on.';

create or replace function gateledger_private.closed_audiences()
returns setof bigint
language sql stable
rows 5
begin atomic
  -- One step along the index for each audience, however many threads it has.
  with recursive audiences (audience, owner, requirements) as (
    (
      select gateledger_private.audience(t.owner, t.requirements), t.owner, t.requirements
      from gateledger_private.review_threads t where t.state not in ('pending_review', 'changes_requested')
      order by 1 limit 1
    )
    union all
    select following.* from audiences a, lateral (
      select gateledger_private.audience(t.owner, t.requirements), t.owner, t.requirements
      from gateledger_private.review_threads t
      where t.state not in ('pending_review', 'changes_requested')
        and gateledger_private.audience(t.owner, t.requirements) > a.audience
      order by 1 limit 1
    ) following
  )
  select a.audience from audiences a
  where gateledger_private.sees((select gateledger_private.current_sight()), a.owner, a.requirements);
end;

comment on function gateledger_private.closed_audiences is 'The audiences of the closed threads that are in sight.';

create or replace function gateledger_private.closed_threads(
  filter gateledger_private.inbox_filter, person gateledger_private.people, how_many bigint
)
returns text[]
language plpgsql stable
-- Estimated at 2,400 for 5,000 threads. In a larger record, it would be compiled from 100,000.
set jit = off
as $$
begin
  return array(
    select closed.id from (
      select latest.* from gateledger_private.closed_audiences() seen, lateral (
        select t.id, t.changed_at from gateledger_private.matching_threads(filter, person) t
        where t.state not in ('pending_review', 'changes_requested')
          and gateledger_private.audience(t.owner, t.requirements) = seen
        order by t.changed_at desc, t.id limit how_many
      ) latest
      union all
      -- Overdue, and not yet swept.
      (
        select t.id, t.expires_at from gateledger_private.matching_threads(filter, person) t
        where t.state in ('pending_review', 'changes_requested') and t.expires_at <= statement_timestamp()
        order by t.expires_at desc, t.id limit how_many
      )
    ) closed (id, closed_at)
    order by closed.closed_at desc, closed.id limit how_many
  );
end
$$;

comment on function gateledger_private.closed_threads is
  'The ids of the matching threads that closed last, latest first.';

create or replace function gateledger_private.inbox(
  filter gateledger_private.inbox_filter, person gateledger_private.people, how_many bigint, is_grouped boolean
)
returns text[]
language sql stable
return case
  when (filter).closed then gateledger_private.closed_threads(filter, person, how_many)
  else gateledger_private.open_threads(filter, person, how_many, is_grouped)
end;

comment on function gateledger_private.inbox is
  'The ids at the start of the inbox, for the pages and for list_reviews. A filter looks through every thread.';

create or replace function gateledger_private.identical_threads(
  thread gateledger_private.review_threads, filter gateledger_private.inbox_filter, person gateledger_private.people
)
returns setof gateledger_private.review_threads
language plpgsql stable
-- Planned for each of its 50 rows, the inbox took 38 ms longer.
set plan_cache_mode = force_generic_plan
as $$
declare
  v_is_open constant boolean := thread.state in ('pending_review', 'changes_requested');
  v_sameness constant text := gateledger_private.sameness(
    thread.call_digest, thread.principal, case when v_is_open then thread.state else 'pending_review' end,
    thread.risk_level);
begin
  if v_is_open and thread.expires_at > statement_timestamp() then
    return next thread;
  end if;
  return query
  select * from gateledger_private.matching_threads(filter, person) t
  where gateledger_private.sameness(t.call_digest, t.principal, t.state, t.risk_level) = v_sameness
    and t.expires_at > statement_timestamp() and t.id <> thread.id
  order by t.expires_at limit 199;
end
$$;

comment on function gateledger_private.identical_threads is
  'This thread if it is open, and up to 199 open ones that pass the filter and in which its caller asks for the same
  call at the same risk. A thread that has closed still leads to the others.';

create or replace function gateledger_private.thread_json(
  thread gateledger_private.review_threads, request gateledger_private.approval_requests
)
returns jsonb
language sql stable
return jsonb_build_object(
  'thread_id', thread.id,
  'task_id', thread.task_id,
  'state', gateledger_private.state_at(thread.state, thread.expires_at, statement_timestamp()),
  'revision_id', request.revision_id,
  'tool_name', request.tool_name,
  'subject', request.subject,
  'reason', request.reason,
  'requested_by', request.requested_by,
  'owner', thread.owner,
  'workflow_name', request.workflow_name,
  'task_label', request.task_label,
  'risk_level', request.risk_level,
  'opened_at', gateledger_private.utc(thread.opened_at),
  'changed_at', gateledger_private.utc(thread.changed_at),
  'expires_at', gateledger_private.utc(thread.expires_at),
  'erased', request.erasure_id is not null,
  'nobody_waits', thread.state = 'pending_review' and coalesce(thread.waited_until <= statement_timestamp(), false)
);

comment on function gateledger_private.thread_json is
  'A thread and its current proposal, as a reviewer''s inbox shows them.';

create or replace function gateledger.list_reviews(
  closed boolean default false, page integer default 1, per_page integer default 25
)
returns jsonb
language plpgsql stable security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_page gateledger_private.page := gateledger_private.numbered_page(page, per_page);
  v_person gateledger_private.people := gateledger_private.presented_person();
  v_filter gateledger_private.inbox_filter;
  v_ids text[];
  v_total bigint;
begin
  v_filter.closed := closed;
  v_ids := gateledger_private.inbox(v_filter, v_person, v_page.skip + v_page.size, is_grouped => false);

  select count(*) into v_total from gateledger_private.matching_threads(null, v_person) t
  where t.state in ('pending_review', 'changes_requested') and t.expires_at > statement_timestamp();
  if closed then
    select count(*) - v_total into v_total from gateledger_private.matching_threads(null, v_person);
  end if;

  return gateledger_private.pagination(v_page, v_total) || jsonb_build_object('threads', array(
    select gateledger_private.thread_json(t, r)
    from unnest(v_ids) with ordinality listed (id, place)
    join gateledger_private.review_threads t on t.id = listed.id
    join gateledger_private.approval_requests r on r.id = t.request_id
    where listed.place > v_page.skip order by listed.place
  ));
end
$$;

comment on function gateledger.list_reviews is
  'The signed-in person''s inbox: the five most urgent threads of each caller, then the next five of each, and so on.
  Most urgent are those with under 15 minutes left, by deadline; then those with under four hours, by risk; the rest,
  by risk; and last those that wait for their agent.

  closed: List the closed threads instead, latest first.
  page: Which page, counting from 1.
  per_page: Rows on a page, at most 100.
  returns: threads, pagination and warnings. A thread has thread_id, task_id, state, revision_id, tool_name,
    subject, reason, requested_by, owner, its labels, risk_level, opened_at, changed_at and expires_at.';
