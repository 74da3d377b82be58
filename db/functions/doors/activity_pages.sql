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

create or replace function gateledger_app.activity_page(token text, query text, for_download boolean)
returns jsonb
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
set timezone = 'UTC'
-- Planned for the filters that are given, so that the others cost nothing.
set plan_cache_mode = force_custom_plan
set jit = off
as $$
declare
  v_viewer jsonb := gateledger_app.viewer(token);
  v_filter jsonb := gateledger_private.activity_filter('activity', query);
  v_person text := gateledger_private.name_key(v_filter ->> 'person');
  v_size integer := case when for_download then 1000 else 50 end;
  v_rows jsonb[];
begin
  v_rows := array(
    select to_jsonb(page) from (
      select
        r.id, gateledger_private.utc(r.created_at) as created_at, r.requested_by, r.task_id, r.thread_id, r.tool_name,
        r.subject, r.status, r.reason, r.policy_version, r.approved_by, r.rejected_by,
        gateledger_private.utc(r.answered_at) as answered_at, r.message, r.by_standing_approval, r.approval, r.ran,
        gateledger_private.utc(r.ran_at) as ran_at, r.risk_level, r.withheld,
        case when not for_download then gateledger_private.clip(r.payload::text, 2000) end as payload
      from gateledger.requests r
      where (not v_filter ? 'before' or r.id < (v_filter ->> 'before')::bigint)
        and (not v_filter ? 'status' or r.status = v_filter ->> 'status')
        and (not v_filter ? 'task' or r.task_id = v_filter ->> 'task')
        and (not v_filter ? 'from' or r.created_at >= (v_filter ->> 'from')::date)
        and (not v_filter ? 'to' or r.created_at < (v_filter ->> 'to')::date + 1)
        and gateledger_private.holds_text(r.tool_name, v_filter ->> 'tool')
        and gateledger_private.holds_text(r.requested_by, v_filter ->> 'agent')
        and gateledger_private.holds_text(r.subject || e'\n' || r.reason, v_filter ->> 'query')
        and (v_person is null or exists (
          select from unnest(r.approved_by || r.rejected_by) name where gateledger_private.name_key(name) = v_person
        ))
      order by r.id desc limit v_size + 1
    ) page
  );
  return v_viewer || jsonb_build_object(
    'filter', v_filter, 'rows', v_rows[:v_size],
    'statuses', (select f.choices from gateledger_private.filter_fields f where f.name = 'status'),
    'before', case when cardinality(v_rows) > v_size then v_rows[v_size] -> 'id' end);
end
$$;

comment on function gateledger_app.activity_page is
  'The latest requests that match a query, for a signed-in person. "before" is where the older ones start, if there
  are any.';

create or replace function gateledger_app.administration_page(token text, query text, for_download boolean)
returns jsonb
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
set timezone = 'UTC'
set plan_cache_mode = force_custom_plan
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
