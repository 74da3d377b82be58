create or replace function gateledger.get_review(
  thread_id text, whole boolean default false, timeline_page integer default 1
)
returns jsonb
language plpgsql stable security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_room constant bigint := 120000000;
  v_person gateledger_private.people := gateledger_private.presented_person();
  v_page integer := gateledger_private.checked_integer('timeline_page', coalesce(timeline_page, 1), 1, 2147483647);
  v_thread gateledger_private.review_threads := gateledger_private.thread_to_read(thread_id);
  v_request gateledger_private.approval_requests;
  v_timeline jsonb;
  v_review text;
begin
  select * into strict v_request from gateledger_private.approval_requests r where r.id = v_thread.request_id;
  v_timeline := gateledger_private.task_timeline(v_thread, v_page, coalesce(whole, false));
  v_review := (gateledger_private.review_json(v_thread, v_request, v_person) || jsonb_build_object(
    'precedent', gateledger_private.verdicts_on_tool(v_thread, v_request),
    'timeline_continues', v_timeline -> 'continues',
    'timeline_total', gateledger_private.timeline_length(v_thread.principal, v_thread.task_id)
  ))::text;

  -- Payloads join as text, so that each is unpacked once, at the end.
  v_review := gateledger_private.with_member(v_review, 'payload', v_request.payload::text);
  v_review := gateledger_private.with_member(v_review, 'timeline', '[' || array_to_string(array(
    select gateledger_private.with_member((item - 'payload')::text, 'payload', item ->> 'payload')
    from jsonb_array_elements(v_timeline -> 'entries') item
  ), ', ') || ']');
  v_review := gateledger_private.with_member(v_review, 'revisions',
    gateledger_private.revisions_json(v_thread.id, v_room - gateledger_private.unpacked_bytes(v_review)));
  return v_review::jsonb;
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
    A closed one has outcome: who decided, and whether the call ran. Where the answer would take over 120 MB to
    build, older revisions and events have payload_left_out in place of their bulk.';
