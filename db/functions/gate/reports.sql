-- What only an agent knows: whether it still waits for an answer, and how a call went.

create or replace function gateledger.mark_waiting(thread_id text, seconds integer)
returns jsonb
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_caller gateledger_private.principal := gateledger_private.requester();
  v_seconds integer := gateledger_private.checked_integer('seconds', coalesce(seconds, 0), 0, 3600);
  v_thread gateledger_private.review_threads :=
    gateledger_private.lock_own_thread(gateledger_private.checked_text('thread_id', thread_id, 200), v_caller);
begin
  update gateledger_private.review_threads t
  set waited_until = statement_timestamp() + make_interval(secs => v_seconds)
  where t.id = v_thread.id and v_thread.state = 'pending_review';
  return gateledger.get_decision(v_thread.id);
end
$$;

comment on function gateledger.mark_waiting is
  'Says how much longer the caller waits for a thread''s answer. After that, reviewers see that nobody waits. The
  thread stays open, and a repeat of its call rejoins it.

  thread_id: The thread.
  seconds: At most 3600, and 0 when the caller stops waiting. Say it again to wait longer.
  returns: The decision, as get_decision gives it.';

create or replace function gateledger_private.reported_outcome(principal text, request_id bigint)
returns text
language sql stable
return (
  select substr(e.event_type, length('tool.') + 1) from gateledger_private.task_events e
  where e.event_type in ('tool.succeeded', 'tool.failed', 'tool.ran') and e.payload ->> 'gate_request_id' is not null
    and left(e.payload ->> 'gate_request_id', 20) = request_id::text and e.principal = reported_outcome.principal
  order by e.id limit 1
);

comment on function gateledger_private.reported_outcome is 'What report_outcome was told of a request, or null.';

create or replace function gateledger_private.request_marked(principal text, task_id text, marks text[])
returns gateledger_private.approval_requests
language plpgsql stable
as $$
declare
  v_mark text;
  v_request gateledger_private.approval_requests;
  v_is_permitted boolean;
begin
  foreach v_mark in array marks loop
    for v_request in
      select * from (
        select * from gateledger_private.approval_requests r
        where r.principal = request_marked.principal and r.task_id = request_marked.task_id
        order by r.id desc limit 1000
      ) latest
      where strpos(latest.idempotency_key, v_mark) > 0
    loop
      v_is_permitted := v_request.status = 'allow' or exists (
        select from gateledger_private.review_threads t
        where t.id = v_request.thread_id and t.request_id = v_request.id and t.approval = 'spent'
      );
      if v_is_permitted and gateledger_private.reported_outcome(principal, v_request.id) is null then
        return v_request;
      end if;
    end loop;
  end loop;
  return null;
end
$$;

comment on function gateledger_private.request_marked is
  'The latest request of a task that awaits a report, and whose idempotency key holds the first mark that finds one.';

create or replace function gateledger.report_outcome(
  task_id text, outcome text, marks text[], details jsonb default '{}'
)
returns jsonb
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_caller gateledger_private.principal := gateledger_private.requester();
  v_task_id text := gateledger_private.checked_text('task_id', task_id, 200, required => true);
  v_outcome text :=
    gateledger_private.checked_choice('outcome', coalesce(outcome, ''), array['succeeded', 'failed', 'ran']);
  v_details jsonb := gateledger_private.checked_payload('details', details) - 'gate_request_id' - 'thread_id';
  v_request gateledger_private.approval_requests;
begin
  perform gateledger_private.checked_integer('The number of marks', coalesce(cardinality(marks), 0), 1, 4),
    gateledger_private.checked_text('outcome', v_outcome, 200, required => true);
  perform gateledger_private.checked_text('A mark', mark, 255, required => true) from unnest(marks) mark;

  -- Two reports of equal calls take turns, so that each finds a request of its own.
  perform pg_advisory_xact_lock(hashtextextended('report' || v_caller.id || v_task_id, 0));
  v_request := gateledger_private.request_marked(v_caller.id, v_task_id, marks);

  return gateledger.log_event(v_task_id, 'tool.' || v_outcome,
    format('%s %s.', coalesce(v_request.tool_name, 'A call'), v_outcome),
    v_details
      || jsonb_strip_nulls(jsonb_build_object('gate_request_id', v_request.id, 'thread_id', v_request.thread_id))
  ) || jsonb_build_object(
    'request_id', v_request.id,
    'message', (
      select v.message from gateledger_private.reviews v
      where v.id = v_request.standing_review_id or (v.request_id = v_request.id and v.action = 'approve')
    )
  );
end
$$;

comment on function gateledger.report_outcome is
  'Logs how a permitted call went, and ties that to its request, for a caller that has not kept the request''s answer.

  task_id: The task.
  outcome: succeeded, failed, or ran when the caller cannot tell which. The event''s type is that, after "tool.".
  marks: Up to four texts, the most telling first. The request is the latest of the task''s last 1,000 whose
    idempotency_key holds a mark, which was permitted, and which has no report yet.
  details: The event''s payload. It gains the request''s gate_request_id and thread_id.
  returns: event_id, task_id, event_type, request_id and message, which is that of whoever approved the call. When no
    request fits, the event is logged all the same, and the last two are null.';
