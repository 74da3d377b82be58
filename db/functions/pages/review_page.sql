create or replace function gateledger_app.review_page(
  token text, thread_id text, query text, answered_revision text, shown_requests bigint[]
)
returns jsonb
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_viewer jsonb := gateledger_app.viewer(token);
  v_person gateledger_private.people := gateledger_private.presented_person();
  v_query jsonb := gateledger_private.parse_json('The query', query);
  v_page integer := coalesce(gateledger_private.integer_parameter(v_query, 'timeline_page'), 1);
  v_thread gateledger_private.review_threads := gateledger_private.thread_to_read(thread_id);
  v_request gateledger_private.approval_requests;
begin
  select * into strict v_request from gateledger_private.approval_requests r where r.id = v_thread.request_id;

  -- Payloads go as text, so that the page shows the digits that the token will be bound to.
  return v_viewer || jsonb_build_object(
    'now', gateledger_private.utc(statement_timestamp()),
    'request_id', v_request.id,
    'thread', gateledger_private.review_json(v_thread, v_request, v_person)
      || jsonb_build_object('payload', v_request.payload::text),
    'may_withdraw', gateledger_private.may_withdraw(v_thread, v_person),
    'identical', (select count(*) from gateledger_private.identical_threads(v_thread)),
    'revision_ids', array(
      select r.revision_id from gateledger_private.approval_requests r where r.thread_id = v_thread.id order by r.id
    ),
    'earlier', gateledger_private.revision_seen(
      v_thread, v_person.name, coalesce(answered_revision, v_query ->> 'since'), shown_requests
    ),
    'changes_asked', (
      select jsonb_build_object('by', v.reviewer, 'message', v.message) from gateledger_private.reviews v
      where v.request_id = v_request.id and v.action = 'request_changes' order by v.id desc limit 1
    ),
    'precedent', gateledger_private.verdicts_on_tool(v_thread, v_request),
    'timeline', gateledger_private.task_timeline(v_thread, v_page, whole => false)
  );
end
$$;

comment on function gateledger_app.review_page is
  'A thread, as its page draws it. Of its earlier revisions it has only the one that the person last saw.';
