create or replace function gateledger.get_review(
  thread_id text, whole boolean default false, timeline_page integer default 1
)
returns jsonb
language plpgsql stable security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_person gateledger_private.people := gateledger_private.presented_person();
  v_page integer := gateledger_private.checked_integer('timeline_page', coalesce(timeline_page, 1), 1, 2147483647);
  v_thread gateledger_private.review_threads := gateledger_private.thread_to_read(thread_id);
  v_request gateledger_private.approval_requests;
begin
  select * into strict v_request from gateledger_private.approval_requests r where r.id = v_thread.request_id;

  return gateledger_private.review_json(v_thread, v_request, v_person)
    || gateledger_private.task_timeline(v_thread, v_page, coalesce(whole, false))
    || jsonb_build_object(
      'payload', v_request.payload,
      'revisions', gateledger_private.revisions_json(v_thread.id),
      'timeline_total', gateledger_private.timeline_length(v_thread.principal, v_thread.task_id),
      'precedent', gateledger_private.verdicts_on_tool(v_thread, v_request)
    );
end
$$;

comment on function gateledger.get_review is
  'What the signed-in person needs to decide a thread: the exact call, the rule that sent it, its revisions and
  what changed, the task''s timeline, and how people decided on this tool before.

  thread_id: The thread.
  whole: Give the whole timeline, not just 100 items.
  timeline_page: Which 100 items, counting from 1. The thread''s own come first, and then the latest of its task''s.
  returns: The thread as list_reviews gives it, and payload, preview, summary, policy_version, rule_message,
    call_digest, withheld, marker, revisions, timeline, timeline_total, timeline_continues, precedent and
    rejected_before. An open thread has options: its votes, the approvals that it needs, and what this person may do.
    A closed one has outcome: who decided, and whether the call ran.';
