create or replace function gateledger_app.approvals_page(token text, query text)
returns jsonb
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_size constant integer := 50;
  v_viewer jsonb := gateledger_app.viewer(token);
  v_person gateledger_private.people := gateledger_private.presented_person();
  v_query jsonb := gateledger_private.parse_json('The query', query);
  v_unspent boolean := gateledger_private.boolean_parameter(v_query, 'unspent');
  v_page bigint := coalesce(gateledger_private.integer_parameter(v_query, 'page'), 1);
  v_skip bigint := (v_page - 1) * v_size;
begin
  return (
    with live as (select * from gateledger_private.live_approvals(v_unspent))
    select v_viewer || gateledger_private.pagination(v_size, v_skip, (select count(*) from live)) || jsonb_build_object(
      'now', gateledger_private.utc(statement_timestamp()),
      'unspent', v_unspent,
      'approvals', array(
        select jsonb_build_object(
          'thread_id', t.id, 'task_id', t.task_id, 'tool_name', r.tool_name, 'subject', r.subject,
          'requested_by', r.requested_by, 'approvers', coalesce(v.approvers, array[v.reviewer]),
          'approved_at', gateledger_private.utc(v.created_at), 'until', gateledger_private.utc(shown.until),
          'may_withdraw', gateledger_private.may_withdraw(t, v_person)
        )
        from (select * from live order by until desc, thread_id limit v_size offset v_skip) shown
        join gateledger_private.review_threads t on t.id = shown.thread_id
        join gateledger_private.approval_requests r on r.id = t.request_id
        join gateledger_private.reviews v on v.request_id = r.id and v.action = 'approve'
        order by shown.until desc, t.id
      )
    )
  );
end
$$;

comment on function gateledger_app.approvals_page is
  'The standing approvals, or those that are not yet spent. Those that last longest come first.';
