-- The data of the page of live approvals.

create or replace function gateledger_private.live_approvals(unspent boolean, person gateledger_private.people)
returns table (thread_id text, until timestamptz)
language plpgsql stable
as $$
declare
  v_epochs text[] := gateledger_private.live_epochs();
begin
  if unspent then
    return query
    select t.id, t.approval_expires_at
    from gateledger_private.matching_threads(null, person) t
    join gateledger_private.reviews v on v.request_id = t.request_id and v.action = 'approve'
    where t.approval = 'unspent' and t.approval_expires_at > statement_timestamp()
      and v.token_epoch = any (v_epochs) and not gateledger_private.is_revoked(t.principal)
      and not gateledger_private.has_changed_hands(t);
  else
    return query
    select s.thread_id, s.standing_until from gateledger_private.standing_approvals s
    join gateledger_private.matching_threads(null, person) t on t.id = s.thread_id
    where not gateledger_private.is_revoked(s.principal);
  end if;
end
$$;

comment on function gateledger_private.live_approvals is
  'The approvals that can still be spent, or else the standing ones that still hold.';

create or replace function gateledger_app.approvals_page(token text, query text)
returns jsonb
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_viewer jsonb := gateledger_app.viewer(token);
  v_person gateledger_private.people := gateledger_private.presented_person();
  v_given jsonb := gateledger_private.checked_filters('approvals', gateledger_private.parse_json('The query', query));
  v_unspent boolean := coalesce((v_given -> 'unspent')::boolean, false);
  v_page gateledger_private.page := gateledger_private.numbered_page((v_given -> 'page')::integer, 50);
begin
  return (
    with live as (select * from gateledger_private.live_approvals(v_unspent, v_person))
    select v_viewer || gateledger_private.pagination(v_page, (select count(*) from live)) || jsonb_build_object(
      'now', gateledger_private.utc(statement_timestamp()),
      'unspent', v_unspent,
      'approvals', array(
        select jsonb_build_object(
          'thread_id', t.id, 'task_id', t.task_id, 'tool_name', r.tool_name, 'subject', r.subject,
          'requested_by', r.requested_by, 'approvers', coalesce(v.approvers, array[v.reviewer]),
          'approved_at', gateledger_private.utc(v.created_at), 'until', gateledger_private.utc(shown.until),
          'scope', v.standing_scope, 'likes', v.standing_likes, 'root', gateledger_private.project_root(r.payload),
          'uses', (select count(*) from gateledger_private.standing_uses u where u.review_id = v.id),
          'may_withdraw', gateledger_private.may_withdraw(t, v_person)
        )
        from (select * from live order by until desc, thread_id limit v_page.size offset v_page.skip) shown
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
