-- A thread, as a reviewer reads it.

create or replace function gateledger_private.thread_to_read(thread_id text)
returns gateledger_private.review_threads
language plpgsql stable
as $$
declare
  v_thread gateledger_private.review_threads;
begin
  select * into v_thread from gateledger_private.review_threads t
  where t.id = thread_id and gateledger_private.sees(gateledger_private.current_sight(), t.owner, t.requirements);
  if not found then
    perform gateledger_private.fail('not_found', format('There is no thread %s.', gateledger_private.quoted(thread_id)),
      'Check the link, or look in the list of reviews.');
  end if;
  return v_thread;
end
$$;

comment on function gateledger_private.thread_to_read is
  'The thread with this id. One that is out of the caller''s sight is refused as one that does not exist.';

create or replace function gateledger_private.earlier_rejection(thread gateledger_private.review_threads)
returns jsonb
language plpgsql stable
as $$
begin
  return (
    select jsonb_build_object(
      'thread_id', t.id, 'by', v.reviewer, 'message', v.message, 'at', gateledger_private.utc(v.created_at)
    )
    from gateledger_private.review_threads t
    join gateledger_private.reviews v on v.request_id = t.request_id and v.action = 'reject'
    where t.call_digest = thread.call_digest and t.state = 'rejected' and t.id <> thread.id
      and gateledger_private.sees((select gateledger_private.current_sight()), t.owner, t.requirements)
      and (thread.state in ('pending_review', 'changes_requested') or t.changed_at < thread.changed_at)
    order by t.changed_at desc limit 1
  );
end
$$;

comment on function gateledger_private.earlier_rejection is
  'The last time that a person rejected this same call, from any caller in sight, before this thread closed.';

create or replace function gateledger_private.still_allowed_by(thread gateledger_private.review_threads)
returns text[]
language plpgsql stable
as $$
declare
  v_request gateledger_private.approval_requests;
  v_ruling gateledger_private.ruling;
begin
  select r.* into v_request from gateledger_private.approval_requests r
  join gateledger_private.reviews v on v.request_id = r.id and v.action = 'withdraw' where r.id = thread.request_id;
  if not found then
    return null;
  end if;
  v_ruling := gateledger_private.ruling_in_force(v_request, locking => false);
  return (
    select array_agg(distinct s.thread_id) from unnest(gateledger_private.approvals_for(v_request, v_ruling)) s
    where s.thread_id is not null
      and gateledger_private.sees(gateledger_private.current_sight(), thread.owner, s.requirements)
  );
end
$$;

comment on function gateledger_private.still_allowed_by is
  'Once a thread''s approval is withdrawn, the others whose standing approvals allow its call, or a step of it.';

create or replace function gateledger_private.thread_outcome(thread gateledger_private.review_threads)
returns jsonb
language plpgsql stable
as $$
declare
  v_approval text := thread.approval;
  v_standing gateledger_private.standing_approvals;
  v_report text;
begin
  if thread.state in ('pending_review', 'changes_requested') then
    return null;
  end if;
  if v_approval = 'unspent' and thread.approval_expires_at <= statement_timestamp() then
    v_approval := 'lapsed';
  end if;
  if thread.standing_until > statement_timestamp() then
    -- It may have ended early, as when the same call was rejected or its giver was disabled.
    select * into v_standing from gateledger_private.standing_approvals s where s.thread_id = thread.id;
  end if;

  if v_approval = 'spent' or thread.state = 'allow' then
    select substr(e.event_type, length('tool.') + 1) into v_report from gateledger_private.task_events e
    where e.event_type in ('tool.succeeded', 'tool.failed') and e.payload ->> 'thread_id' is not null
      and left(e.payload ->> 'thread_id', 40) = thread.id and e.principal = thread.principal
    order by e.id desc limit 1;
    v_report := coalesce(v_report, gateledger_private.reported_outcome(thread.principal, thread.request_id));
  end if;

  return jsonb_build_object(
    'decided_by', (
      select coalesce(v.approvers, array[v.reviewer]) from gateledger_private.reviews v
      where v.request_id = thread.request_id and v.action in ('approve', 'reject')
    ),
    'approval', v_approval,
    'approval_expires_at', gateledger_private.utc(thread.approval_expires_at),
    'standing_until', gateledger_private.utc(v_standing.standing_until),
    'standing_scope', v_standing.scope,
    'standing_likes', v_standing.likes,
    'still_allowed_by', gateledger_private.still_allowed_by(thread),
    'reported', v_report
  );
end
$$;

comment on function gateledger_private.thread_outcome is
  'Who decided a closed thread, what became of its approval, and the outcome that its agent reported.';

create or replace function gateledger_private.review_json(
  thread gateledger_private.review_threads, request gateledger_private.approval_requests,
  person gateledger_private.people
)
returns jsonb
language sql stable
return gateledger_private.thread_json(thread, request) || jsonb_build_object(
  'preview', request.preview,
  'summary', request.summary,
  'policy_version', request.policy_version,
  'rule_message', request.rule_message,
  'call_digest', request.call_digest,
  'withheld', request.withheld,
  'marker', request.marker,
  'options', gateledger_private.answer_options(thread, person),
  'rejected_before', gateledger_private.earlier_rejection(thread),
  'outcome', gateledger_private.thread_outcome(thread)
);

comment on function gateledger_private.review_json is
  'A thread with its proposal but for the payload, and what this person can do about it or what came of it.';

create or replace function gateledger_private.unpacked_bytes(json_text text)
returns bigint
language sql immutable strict parallel safe
return 5::bigint * octet_length(json_text)
  + 600::bigint * (octet_length(json_text) - octet_length(replace(replace(json_text, '{', ''), '[', '')))
  + 150::bigint * (octet_length(json_text) - octet_length(replace(json_text, ',', '')));

comment on function gateledger_private.unpacked_bytes is
  'About how much memory Postgres needs to make jsonb of this text. An empty object takes 600 bytes on the way.';

create or replace function gateledger_private.with_member(object_text text, name text, json_text text)
returns text
language sql stable parallel safe
return coalesce(left(object_text, -1) || ', ' || to_json(name) || ': ' || json_text || '}', object_text);

comment on function gateledger_private.with_member is
  'The text of an object that is not empty, with one more member unless that is null. As jsonb, each such step would
  unpack the whole.';

create or replace function gateledger_private.json_changes(
  before gateledger_private.approval_requests, after gateledger_private.approval_requests
)
returns text
language sql stable parallel safe
begin atomic
  with recursive differing (path, old_value, new_value, is_opened) as (
    values
      (array['payload'], before.payload, after.payload, true),
      (array['subject'], to_jsonb(before.subject), to_jsonb(after.subject), false),
      (array['tool_name'], to_jsonb(before.tool_name), to_jsonb(after.tool_name), false)
    union all
    select path || key, was.value, is_now.value,
      -- Every change inside would repeat the path, so an object under a long one is given whole.
      (jsonb_typeof(was.value), jsonb_typeof(is_now.value)) is not distinct from ('object', 'object')
        and length(array_to_string(path || key, '.')) <= 200
    from differing,
      jsonb_each(case when is_opened then old_value end) was
      full join jsonb_each(case when is_opened then new_value end) is_now using (key)
    where was.value is distinct from is_now.value
  )
  -- Values are given as JSON text, so that an absent one (null) differs from JSON's null.
  select coalesce(json_agg(json_build_object(
    'path', array_to_string(path, '.'), 'before', old_value::text, 'after', new_value::text
  ) order by path)::text, '[]')
  from differing
  where not is_opened and old_value is distinct from new_value;
end;

comment on function gateledger_private.json_changes is
  'As JSON text, each place where two proposals differ, with the value before and after.';

create or replace function gateledger_private.revisions_json(thread_id text, room bigint)
returns text
language plpgsql stable
as $$
declare
  v_request gateledger_private.approval_requests;
  v_before gateledger_private.approval_requests;
  v_brief jsonb;
  v_whole text;
  v_room bigint := room;
  v_revisions text[] := array[]::text[];
begin
  for v_request in
    select * from gateledger_private.approval_requests r where r.thread_id = revisions_json.thread_id order by r.id desc
  loop
    v_brief := jsonb_build_object(
      'revision_id', v_request.revision_id, 'tool_name', v_request.tool_name, 'subject', v_request.subject,
      'status', v_request.status, 'reason', v_request.reason, 'policy_version', v_request.policy_version,
      'created_at', gateledger_private.utc(v_request.created_at)
    );

    if v_room > 0 then
      select * into v_before from gateledger_private.approval_requests r
      where r.thread_id = v_request.thread_id and r.id < v_request.id order by r.id desc limit 1;
      v_whole := (v_brief || jsonb_build_object('preview', v_request.preview, 'summary', v_request.summary))::text;
      v_whole := gateledger_private.with_member(v_whole, 'payload', v_request.payload::text);
      v_whole := gateledger_private.with_member(v_whole, 'changes',
        case when v_before.id is null then '[]' else gateledger_private.json_changes(v_before, v_request) end);
      v_room := v_room - gateledger_private.unpacked_bytes(v_whole);
    end if;
    v_revisions := array_prepend(
      case when v_room > 0 then v_whole else (v_brief || '{"payload_left_out": true}')::text end, v_revisions
    );
  end loop;
  return '[' || array_to_string(v_revisions, ', ') || ']';
end
$$;

comment on function gateledger_private.revisions_json is
  'As JSON text, a thread''s proposals in order, each with what changed from the one before. The newest are whole, as
  far as they can be unpacked in so many bytes.';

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
    'timeline_total', gateledger_private.timeline_length(v_thread)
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
