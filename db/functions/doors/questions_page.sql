-- The data of the page that weighs the gate's questions.

create or replace function gateledger_private.question_figures(before bigint)
returns jsonb
language plpgsql stable
-- Without it, the page took a quarter longer at 30,000 requests.
set plan_cache_mode = force_custom_plan
as $$
declare
  v_most constant integer := 50000;
  v_sight constant jsonb[] := gateledger_private.current_sight();
  v_last gateledger_private.approval_requests;
  v_since timestamptz;
  v_result jsonb;
begin
  select * into v_last from gateledger_private.approval_requests r
  where before is null or r.id < before order by r.id desc limit 1;
  v_since := date_trunc('week', v_last.created_at) - interval '25 weeks';

  -- A range of ids bounds the cost, however few of them the reader may see.
  with answers as (
    select v.request_id, bool_or(v.action = 'approve') as is_approved
    from gateledger_private.reviews v
    where v.request_id between v_last.id - v_most + 1 and v_last.id
      and v.action in ('approve', 'reject', 'request_changes')
    group by v.request_id
  ), tallies as materialized (
    select r.owner, case when r.thread_id is not null and '{}' <> all (v_sight) then
        (select t.requirements from gateledger_private.review_threads t where t.id = r.thread_id)
      end as requirements,
      date_trunc('hour', r.created_at) as hour, r.status = 'pending_review' as is_asked,
      r.standing_review_id is not null as by_standing, r.erasure_id is not null as is_erased, a.is_approved,
      r.tool_name, case when r.status = 'pending_review' then r.reason end as reason, r.rule_message as message,
      count(*) as calls, min(r.created_at) as first_at, max(r.created_at) as last_at
    from gateledger_private.approval_requests r left join answers a on a.request_id = r.id
    where r.id between v_last.id - v_most + 1 and v_last.id and r.created_at >= v_since
    group by 1, 2, 3, 4, 5, 6, 7, 8, 9, 10
  ), seen as materialized (
    select * from tallies t where gateledger_private.sees(v_sight, t.owner, t.requirements)
  ), span as materialized (
    select min(t.first_at) as first_at, max(t.last_at) as last_at, case
      when max(t.last_at) - min(t.first_at) < interval '36 hours' then 'hour'
      when max(t.last_at) - min(t.first_at) < interval '42 days' then 'day'
      else 'week'
    end as unit
    from seen t
  ), periods as materialized (
    select date_trunc((select s.unit from span s), t.hour) as start, sum(t.calls) as calls,
      sum(t.calls) filter (where t.is_asked) as asked, sum(t.calls) filter (where t.by_standing) as standing
    from seen t group by 1
  ), reasons as materialized (
    select t.is_erased, t.reason, t.message, sum(t.calls) as asked,
      coalesce(sum(t.calls) filter (where t.is_approved), 0) as approved,
      coalesce(sum(t.calls) filter (where not t.is_approved), 0) as refused,
      (array_agg(distinct t.tool_name collate "C"))[:4] as tools
    from seen t where t.is_asked group by t.is_erased, t.reason, t.message
  )
  select jsonb_build_object(
    'from', gateledger_private.utc(s.first_at), 'to', gateledger_private.utc(s.last_at), 'unit', s.unit,
    'periods', array(
      select jsonb_build_object('start', gateledger_private.utc(start), 'calls', coalesce(p.calls, 0),
        'asked', coalesce(p.asked, 0), 'standing', coalesce(p.standing, 0))
      from generate_series(date_trunc(s.unit, least(s.first_at, s.last_at - 7 * step)), s.last_at, step) start
      left join periods p using (start) order by start),
    'approved', (select coalesce(sum(r.approved), 0) from reasons r),
    'refused', (select coalesce(sum(r.refused), 0) from reasons r),
    'erased', (select coalesce(sum(r.asked), 0) from reasons r where r.is_erased),
    'reasons', array(
      select to_jsonb(r) - 'is_erased' from reasons r where not r.is_erased order by r.asked desc, r.reason limit 10))
  into v_result
  from span s, cast('1 ' || s.unit as interval) step;

  return v_result || jsonb_build_object('earlier', (
    select r.id + 1 from gateledger_private.approval_requests r
    where r.id <= v_last.id and (r.id <= v_last.id - v_most or r.created_at < v_since)
    order by r.id desc limit 1));
end
$$;

comment on function gateledger_private.question_figures is
  'How many calls needed a person, when and why, over the last 50,000 calls or 26 weeks before a request. "earlier" is
  where the period before that ends, if there is one.';

create or replace function gateledger_app.questions_page(token text, query text)
returns jsonb
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
set timezone = 'UTC'
-- Estimated at 8,300 for 30,000 requests. In a larger record, it would be compiled from 100,000.
set jit = off
as $$
declare
  v_viewer jsonb := gateledger_app.viewer(token);
  v_filter jsonb := gateledger_private.activity_filter('questions', query);
  v_questions integer := case when v_filter -> 'more' = 'true' then 1000 else 300 end;
begin
  return v_viewer || jsonb_build_object(
    'figures', gateledger_private.question_figures((v_filter ->> 'before')::bigint), 'reads_more', v_questions > 300,
    'suggested', case when not v_filter ? 'before' then gateledger.suggest_rules(v_questions) end);
end
$$;

comment on function gateledger_app.questions_page is
  'Those figures for a signed-in person, and with the latest, the rules that their verdicts suggest. Each question is
  judged again for those, so it reads as many as the command does only when asked for more.';
