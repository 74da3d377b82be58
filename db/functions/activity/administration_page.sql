create or replace function gateledger_app.administration_page(token text, query text, for_download boolean)
returns jsonb
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
set timezone = 'UTC'
set plan_cache_mode = force_custom_plan
as $$
declare
  v_viewer jsonb := gateledger_app.viewer(token);
  v_filter jsonb := gateledger_private.activity_filter(query, '{query,actor,from,to,before}');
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
