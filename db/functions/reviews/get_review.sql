create or replace function gateledger.get_review(thread_id text, whole boolean default false)
returns jsonb
language plpgsql stable security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_thread gateledger_private.review_threads;
  v_request gateledger_private.approval_requests;
  v_precedent jsonb;
begin
  perform gateledger_private.signed_in_person();

  select * into v_thread from gateledger_private.review_threads t where t.id = thread_id;
  if not found then
    perform gateledger_private.fail('not_found', format('There is no thread %s.', gateledger_private.quoted(thread_id)),
      'Check the link, or look in the list of reviews.');
  end if;
  select * into strict v_request from gateledger_private.approval_requests r where r.id = v_thread.request_id;

  with verdicts as (
    select d.id, d.decision, d.decided_at, d.payload from gateledger_private.gate_decisions d
    where d.gate = 'tool_call' and d.surface = gateledger.normalize_surface(v_request.tool_name)
      and d.payload ->> 'thread' <> v_thread.id
  )
  select jsonb_build_object(
    'surface', gateledger.normalize_surface(v_request.tool_name),
    'approved', count(*) filter (where decision = 'approved'),
    'rejected', count(*) filter (where decision = 'rejected'),
    'latest', array(select v.payload || jsonb_build_object('id', v.id) from verdicts v order by v.id desc limit 5)
  ) into v_precedent
  from verdicts;

  return gateledger_private.thread_json(v_thread, v_request)
    || gateledger_private.task_timeline(v_thread, coalesce(whole, false))
    || jsonb_build_object(
      'payload', v_request.payload,
      'preview', v_request.preview,
      'summary', v_request.summary,
      'policy_version', v_request.policy_version,
      'revisions', gateledger_private.revisions_json(v_thread.id),
      'precedent', v_precedent
    );
end
$$;

comment on function gateledger.get_review is
  'What the signed-in person needs to decide a thread: the exact call, the rule that sent it, its revisions and
  what changed, the task''s timeline, and how people decided on this tool before.

  thread_id: The thread.
  whole: Give the whole timeline, not just 100 items.
  returns: The thread as list_reviews gives it, and payload, preview, summary, policy_version, revisions, timeline,
    timeline_total and precedent.';
