create or replace function gateledger.list_approvals(
  standing boolean default true, page integer default 1, per_page integer default 25
)
returns jsonb
language plpgsql stable security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_person gateledger_private.people := gateledger_private.presented_person();
  v_size bigint := gateledger_private.checked_integer('per_page', coalesce(per_page, 25), 1, 2147483647);
  v_skip bigint :=
    (gateledger_private.checked_integer('page', coalesce(page, 1), 1, 2147483647) - 1) * least(v_size, 100);
  v_epoch text := gateledger_private.token_epoch();
begin
  return (
    with live (thread_id, principal, until) as (
      select s.thread_id, s.principal, s.standing_until from gateledger_private.standing_approvals s
      where standing is not false
      union all
      select t.id, t.principal, t.approval_expires_at
      from gateledger_private.review_threads t
      join gateledger_private.reviews v on v.request_id = t.request_id and v.action = 'approve'
      where not standing and t.approval = 'unspent' and t.approval_expires_at > statement_timestamp()
        and v.token_epoch = v_epoch
    ), usable as (
      select * from live where not gateledger_private.is_revoked(principal)
    )
    select gateledger_private.pagination(v_size, v_skip, (select count(*) from usable))
      || jsonb_build_object('approvals', array(
        select jsonb_build_object(
          'thread_id', t.id, 'task_id', t.task_id, 'tool_name', r.tool_name, 'subject', r.subject,
          'requested_by', r.requested_by, 'approvers', coalesce(v.approvers, array[v.reviewer]),
          'approved_at', gateledger_private.utc(v.created_at), 'until', gateledger_private.utc(shown.until),
          'may_withdraw', gateledger_private.may_withdraw(t, v_person)
        )
        from (select * from usable order by until desc, thread_id limit least(v_size, 100) offset v_skip) shown
        join gateledger_private.review_threads t on t.id = shown.thread_id
        join gateledger_private.approval_requests r on r.id = t.request_id
        join gateledger_private.reviews v on v.request_id = r.id and v.action = 'approve'
        order by shown.until desc, t.id
      ))
  );
end
$$;

comment on function gateledger.list_approvals is
  'The approvals that can still be withdrawn, for the signed-in person. Those that last longest come first.

  standing: List the standing approvals. When false, list the approvals that are not yet spent.
  page: Which page, counting from 1.
  per_page: Rows on a page, at most 100.
  returns: approvals, pagination and warnings. An approval has thread_id, task_id, tool_name, subject, requested_by,
    approvers, approved_at, until and may_withdraw.';
