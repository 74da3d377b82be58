create or replace function gateledger.list_reviews(
  closed boolean default false, page integer default 1, per_page integer default 25
)
returns jsonb
language plpgsql stable security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_size bigint := gateledger_private.checked_integer('per_page', coalesce(per_page, 25), 1, 2147483647);
  v_skip bigint :=
    (gateledger_private.checked_integer('page', coalesce(page, 1), 1, 2147483647) - 1) * least(v_size, 100);
begin
  perform gateledger_private.signed_in_person();

  return (
    with listed as (
      select t.* from gateledger_private.review_threads t
      where closed is not true and t.state in ('pending_review', 'changes_requested')
        and t.expires_at > statement_timestamp()
      union all
      select t.* from gateledger_private.review_threads t
      where closed and (t.state not in ('pending_review', 'changes_requested') or t.expires_at <= statement_timestamp())
    )
    select gateledger_private.pagination(v_size, v_skip, (select count(*) from listed))
      || jsonb_build_object('threads', array(
      select gateledger_private.thread_json(t::gateledger_private.review_threads, r)
      from listed t join gateledger_private.approval_requests r on r.id = t.request_id
      order by
        case when closed then t.changed_at end desc,
        t.state <> 'pending_review',
        t.expires_at > statement_timestamp() + interval '15 minutes',
        array_position(array['critical', 'high', 'medium', 'low'], coalesce(r.risk_level, 'medium')),
        t.expires_at, t.id
      limit least(v_size, 100) offset v_skip
    ))
  );
end
$$;

comment on function gateledger.list_reviews is
  'The signed-in person''s inbox, most urgent first: threads that wait for a person, those of them with under 15
  minutes left, then by risk, then by deadline.

  closed: List the closed threads instead, latest first.
  page: Which page, counting from 1.
  per_page: Rows on a page, at most 100.
  returns: threads, pagination and warnings. A thread has thread_id, task_id, state, revision_id, tool_name,
    subject, reason, requested_by, its labels, risk_level, opened_at, changed_at and expires_at.';
