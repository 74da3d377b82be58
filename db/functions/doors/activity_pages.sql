-- The data of the Activity pages.

create or replace function gateledger_private.activity_filter(list text, query text)
returns jsonb
language plpgsql stable
as $$
declare
  v_query jsonb := gateledger_private.parse_json('A filter', query);
  v_filter jsonb := gateledger_private.checked_filters(list, v_query);
  v_unknown text := (select min(name) from jsonb_object_keys(v_query - gateledger_private.filter_names(list)) name);
begin
  if v_unknown is not null then
    perform gateledger_private.fail('invalid_filter',
      format('There is no filter %s.', gateledger_private.quoted(v_unknown)), 'Correct it, or clear the filters.');
  end if;
  return v_filter;
end
$$;

comment on function gateledger_private.activity_filter is
  'The filters of an Activity page. An unknown one is refused, since a download has no place for a warning.';

create or replace function gateledger_private.holds_text(whole text, part text)
returns boolean
language sql stable parallel safe
return part is null or strpos(gateledger_private.fold(whole), gateledger_private.fold(part)) > 0;

comment on function gateledger_private.holds_text is
  'Whether one text holds another, in any letter case. A null part is in all.';

create or replace function gateledger_private.request_audiences(sight jsonb[])
returns setof bigint
language sql stable
rows 5
begin atomic
  -- One step along the index for each audience, however many requests it has.
  with recursive audiences (audience, owner, requirements) as (
    (
      select gateledger_private.audience(r.owner, r.requirements), r.owner, r.requirements
      from gateledger_private.approval_requests r order by 1 limit 1
    )
    union all
    select following.* from audiences a, lateral (
      select gateledger_private.audience(r.owner, r.requirements), r.owner, r.requirements
      from gateledger_private.approval_requests r
      where gateledger_private.audience(r.owner, r.requirements) > a.audience order by 1 limit 1
    ) following
  )
  select a.audience from audiences a where gateledger_private.sees(sight, a.owner, a.requirements);
end;

comment on function gateledger_private.request_audiences is 'The audiences of the requests that are in sight.';

-- With a plain id, the planner could take the order from the primary key, and read every hidden row on the way.
create index if not exists approval_requests_audience on gateledger_private.approval_requests
  (gateledger_private.audience(owner, requirements), (id + 0));

create or replace function gateledger_private.matching_requests(
  filter jsonb, how_many integer, out ids bigint[], out before bigint, out stopped_early boolean
)
language plpgsql stable
as $$
declare
  -- No index holds payloads, so a search reads them. It stops at either limit, and the next page goes on from there.
  v_most_rows constant integer := 50000;
  v_bytes_left integer := 16 * 1024 * 1024;
  v_person text := gateledger_private.name_key(filter ->> 'person');
  v_sight jsonb[] := gateledger_private.current_sight();
  v_thread_id text := (
    select t.id from gateledger_private.review_threads t
    where t.id = filter ->> 'query' and gateledger_private.sees(v_sight, t.owner, t.requirements)
  );
  -- Whoever sees only some of the history reads it an audience at a time.
  v_audiences bigint[] := case when '{}' <> all (v_sight) and v_thread_id is null and not filter ? 'request'
    then array(select gateledger_private.request_audiences(v_sight))
  end;
  v_sought text := case when v_thread_id is null then gateledger_private.fold(filter ->> 'query') end;
  -- The same text as it is written inside a JSON string, where a quote has a backslash.
  v_sought_in_json text := substr(left(to_jsonb(v_sought)::text, -1), 2);
  v_limit integer := case when v_sought is null then how_many else v_most_rows end + 1;
  v_read integer := 0;
  v_id bigint;
  v_text text;
begin
  ids := array[]::bigint[];
  stopped_early := false;
  for v_id, v_text in
    select found.id, case when v_sought is not null then (
      select gateledger_private.fold(concat_ws(e'\n', r.subject, r.reason, r.thread_id, r.task_id, r.payload))
      from gateledger_private.approval_requests r where r.id = found.id
    ) end
    from (
      select latest.id from unnest(coalesce(v_audiences, '{0}')) seen, lateral (
        select r.id
        from gateledger.requests r, lateral (select case when v_audiences is null then r.id else r.id + 0 end) p (place)
        where (v_audiences is null or gateledger_private.audience(r.owner, r.requirements) = seen)
          and ('{}' = any (v_sight) or gateledger_private.sees(v_sight, r.owner,
            (select t.requirements from gateledger_private.review_threads t where t.id = r.thread_id)))
          and (not filter ? 'before' or p.place < (filter ->> 'before')::bigint)
          and (not filter ? 'request' or r.id = (filter ->> 'request')::bigint)
          and (not filter ? 'status' or r.status = filter ->> 'status')
          and (not filter ? 'task' or r.task_id = filter ->> 'task')
          and (not filter ? 'from' or r.created_at >= (filter ->> 'from')::date)
          and (not filter ? 'to' or r.created_at < (filter ->> 'to')::date + 1)
          and (not filter ? 'tool'
            or gateledger_private.fold(r.tool_name) = gateledger_private.fold(filter ->> 'tool'))
          and (not filter ? 'agent'
            or gateledger_private.fold(r.requested_by) = gateledger_private.fold(filter ->> 'agent'))
          and (v_thread_id is null or r.thread_id = v_thread_id)
          and (v_person is null or exists (
            select from unnest(r.approved_by || array(
              select v.reviewer from gateledger_private.reviews v
              where v.request_id = r.id and v.action in ('vote', 'reject', 'request_changes')
            )) name where gateledger_private.name_key(name) = v_person
          ))
        order by p.place desc limit v_limit
      ) latest
      order by latest.id desc limit v_limit
    ) found
    order by found.id desc
  loop
    stopped_early := v_read = v_most_rows or v_bytes_left <= 0;
    exit when stopped_early;
    if v_sought is null or strpos(v_text, v_sought) > 0 or strpos(v_text, v_sought_in_json) > 0 then
      if cardinality(ids) = how_many then
        return;
      end if;
      ids := ids || v_id;
    end if;
    before := v_id;
    v_read := v_read + 1;
    v_bytes_left := v_bytes_left - coalesce(octet_length(v_text), 0);
  end loop;
  before := case when stopped_early then before end;
end
$$;

comment on function gateledger_private.matching_requests is
  'The latest requests in sight that pass Activity''s filters. "before" is where to go on from, or null at the end
  of history.';

create or replace function gateledger_app.activity_page(token text, query text, for_download boolean)
returns jsonb
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
set timezone = 'UTC'
-- Estimated at 4,300 for 30,000 requests. In a larger record, it would be compiled from 100,000.
set jit = off
as $$
declare
  v_viewer jsonb := gateledger_app.viewer(token);
  v_filter jsonb := gateledger_private.activity_filter('activity', query);
  v_longest constant integer := 10000;
  v_found record;
begin
  select * into v_found
  from gateledger_private.matching_requests(v_filter, case when for_download then 1000 else 50 end);

  return v_viewer || jsonb_build_object(
    'filter', v_filter, 'before', v_found.before, 'stopped_early', v_found.stopped_early,
    'statuses', (select f.choices from gateledger_private.filter_fields f where f.name = 'status'),
    'rows', array(
      select to_jsonb(page) from (
        select
          r.id, gateledger_private.utc(r.created_at) as created_at, r.requested_by, r.task_id, r.thread_id, r.tool_name,
          r.subject, r.status, r.reason, r.policy_version, r.approved_by, r.rejected_by,
          gateledger_private.utc(r.answered_at) as answered_at, r.message, r.by_standing_approval, r.approval, r.ran,
          gateledger_private.utc(r.ran_at) as ran_at, r.outcome, r.risk_level, r.withheld,
          r.erased_at is not null as erased,
          array(
            select distinct jsonb_build_object('by', v.reviewer, 'action', v.action) from gateledger_private.reviews v
            where v.request_id = r.id and v.action in ('vote', 'request_changes')
          ) as other_answers,
          r.status = 'pending_review' and exists (
            select from gateledger_private.review_threads t
            where t.id = r.thread_id and t.waited_until <= statement_timestamp()
          ) as nobody_waits,
          case when v_filter ? 'request' then r.summary end as summary,
          case when v_filter ? 'request' then r.preview end as preview,
          case
            when v_filter ? 'request' then r.payload::text
            when not for_download then gateledger_private.clip(r.payload::text, v_longest)
          end as payload
        from gateledger.requests r where r.id = any (v_found.ids) order by r.id desc
      ) page
    )
  );
end
$$;

comment on function gateledger_app.activity_page is
  'The latest requests that match a query, for a signed-in person. A list has the start of each payload, and the
  filter "request" gives one whole.';

create or replace function gateledger_app.administration_page(token text, query text, for_download boolean)
returns jsonb
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
set timezone = 'UTC'
as $$
declare
  v_viewer jsonb := gateledger_app.viewer(token);
  v_filter jsonb := gateledger_private.activity_filter('administration', query);
  v_size integer := case when for_download then 1000 else 50 end;
  v_rows jsonb[];
begin
  perform gateledger_private.signed_in_admin();

  v_rows := array(
    select to_jsonb(e) || jsonb_build_object('created_at', gateledger_private.utc(e.created_at))
    from gateledger.admin_events e
    where (not v_filter ? 'before' or e.id < (v_filter ->> 'before')::bigint)
      and (not v_filter ? 'from' or e.created_at >= (v_filter ->> 'from')::date)
      and (not v_filter ? 'to' or e.created_at < (v_filter ->> 'to')::date + 1)
      and gateledger_private.holds_text(concat_ws(e'\n', e.actor, e.self_declared_os_user), v_filter ->> 'actor')
      and gateledger_private.holds_text(
        concat_ws(e'\n', e.action, translate(e.action, '._', '  '), e.subject, e.details), v_filter ->> 'query')
    order by e.id desc limit v_size + 1
  );
  return v_viewer || jsonb_build_object(
    'filter', v_filter, 'rows', v_rows[:v_size],
    'before', case when cardinality(v_rows) > v_size then v_rows[v_size] -> 'id' end);
end
$$;

comment on function gateledger_app.administration_page is
  'The latest acts of administration that match a query, for a signed-in admin. It pages as activity_page does.';
