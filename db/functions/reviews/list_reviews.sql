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

  return gateledger_private.pagination(v_size, v_skip, gateledger_private.thread_count(closed))
    || jsonb_build_object('threads', array(
      select gateledger_private.thread_json(t, (
        select r from gateledger_private.approval_requests r where r.id = t.request_id
      ))
      from gateledger_private.listed_threads(closed, v_skip + least(v_size, 100)) t offset v_skip
    ));
end
$$;

comment on function gateledger.list_reviews is
  'The signed-in person''s inbox, most urgent first: threads with under 15 minutes left, by deadline; those with
  under four hours, by risk; the rest, by risk; and last those that wait for their agent.

  closed: List the closed threads instead, latest first.
  page: Which page, counting from 1.
  per_page: Rows on a page, at most 100.
  returns: threads, pagination and warnings. A thread has thread_id, task_id, state, revision_id, tool_name,
    subject, reason, requested_by, its labels, risk_level, opened_at, changed_at and expires_at.';
