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
  v_person gateledger_private.people := gateledger_private.presented_person();
  v_filter gateledger_private.inbox_filter;
  v_ids text[];
  v_total bigint;
begin
  v_filter.closed := closed;
  v_ids := gateledger_private.inbox(v_filter, v_person, v_skip + least(v_size, 100), is_grouped => false);

  select count(*) into v_total from gateledger_private.review_threads t
  where t.state in ('pending_review', 'changes_requested') and t.expires_at > statement_timestamp();
  if closed then
    select count(*) - v_total into v_total from gateledger_private.review_threads;
  end if;

  return gateledger_private.pagination(v_size, v_skip, v_total) || jsonb_build_object('threads', array(
    select gateledger_private.thread_json(t, r)
    from unnest(v_ids) with ordinality listed (id, place)
    join gateledger_private.review_threads t on t.id = listed.id
    join gateledger_private.approval_requests r on r.id = t.request_id
    where listed.place > v_skip order by listed.place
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
    subject, reason, requested_by, its labels, risk_level, opened_at, changed_at and expires_at.';
