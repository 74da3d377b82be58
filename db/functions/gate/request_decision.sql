create or replace function gateledger_private.propose(
  draft gateledger_private.approval_requests, ruling gateledger_private.ruling
)
returns gateledger_private.approval_requests
language plpgsql stable
as $$
begin
  draft.policy_version := ruling.policy_version;
  draft.status := ruling.status;
  draft.reason := ruling.reason;
  draft.rule_message := ruling.message;

  if ruling.status = 'pending_review' then
    -- A person's verdict becomes a ledger row with the tool as its surface, and that must never fail an approval.
    perform gateledger_private.checked_text('tool_name in lower case',
      gateledger.normalize_surface(draft.tool_name), 200);
    draft.call_digest := gateledger_private.call_digest(draft.tool_name, draft.payload);
    draft.requirements := gateledger_private.merged_requirements(ruling.requirements, null);
    if ruling.standing_may_answer and ruling.standing_for > 0 then
      draft := gateledger_private.with_standing_approval(draft, ruling);
    end if;
  end if;

  if ruling.redact_secrets or ruling.redact <> '{}' or not ruling.keep_payload then
    return gateledger_private.redacted_request(draft, ruling);
  end if;
  return draft;
end
$$;

comment on function gateledger_private.propose is
  'The row to store for a true request: with policy''s answer or a standing approval''s, and then redacted.';

create or replace function gateledger_private.insert_request(draft gateledger_private.approval_requests, charges jsonb)
returns bigint
language plpgsql volatile
as $$
declare
  v_id bigint;
begin
  draft.created_at := clock_timestamp();
  -- Most requests have no key, and are spared the cost of looking for one.
  if draft.idempotency_key is null then
    insert into gateledger_private.approval_requests overriding user value values (draft.*) returning id into v_id;
  else
    insert into gateledger_private.approval_requests overriding user value values (draft.*)
    on conflict (principal, idempotency_key) where idempotency_key is not null do nothing
    returning id into v_id;
  end if;

  if charges is not null and v_id is not null and draft.status = 'allow' then
    perform gateledger_private.charge_budgets(charges, v_id, null);
  end if;
  return v_id;
end
$$;

comment on function gateledger_private.insert_request is
  'Stores a request, charges its budgets if it is allowed, and returns its id. Null when its idempotency key is taken.';

create or replace function gateledger.request_decision(
  task_id text,
  tool_name text,
  subject text,
  payload jsonb default '{}',
  workflow_name text default null,
  task_label text default null,
  preview text default null,
  summary text default null,
  risk_level text default null,
  expires_in integer default null,
  idempotency_key text default null,
  rejoin boolean default false
)
returns jsonb
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_caller gateledger_private.principal := gateledger_private.current_requester();
  -- As it was asked, and as it is stored.
  v_asked gateledger_private.approval_requests;
  v_request gateledger_private.approval_requests;
  v_ruling gateledger_private.ruling;
  v_thread gateledger_private.review_threads;
  v_decision jsonb;
  v_flags jsonb :=
    case when rejoin then '{"replayed": false, "rejoined": false}'::jsonb else '{"replayed": false}' end;
begin
  v_asked.principal := v_caller.id;
  v_asked.requested_by := v_caller.name;
  v_asked.is_revision := false;
  v_asked.task_id := gateledger_private.checked_text('task_id', task_id, 200, required => true);
  v_asked := gateledger_private.with_call(v_asked, tool_name, subject, payload);

  v_asked.workflow_name := gateledger_private.checked_text('workflow_name', workflow_name, 200);
  v_asked.task_label := gateledger_private.checked_text('task_label', task_label, 200);
  -- Kept untrimmed, since a preview may be a diff.
  perform gateledger_private.checked_integer('The length of preview', length(preview), 0, 100000);
  v_asked.preview := preview;
  v_asked.summary := gateledger_private.checked_text('summary', summary, 20000);
  v_asked.risk_level :=
    gateledger_private.checked_choice('risk_level', risk_level, array['low', 'medium', 'high', 'critical']);
  v_asked.expires_in := gateledger_private.checked_integer('expires_in', expires_in, 1, 30 * 86400);
  v_asked.idempotency_key := gateledger_private.checked_text('idempotency_key', idempotency_key, 255);
  -- A role may be repeating what its login asked: see is_own.
  if v_asked.idempotency_key is not null and starts_with(v_caller.id, 'role:') then
    select coalesce(min(r.principal), v_caller.id) into v_asked.principal from gateledger_private.approval_requests r
    where r.principal = 'login:' || session_user and r.idempotency_key = v_asked.idempotency_key
      and gateledger_private.is_own(v_caller.id, r.principal, r.created_at);
  end if;

  -- A thread is always locked before a budget.
  if rejoin then
    v_thread := gateledger_private.lock_same_call(v_asked);
  end if;
  v_ruling := gateledger_private.judge(v_caller.id, v_caller.name, v_asked.tool_name, v_asked.payload);
  v_request := gateledger_private.propose(v_asked, v_ruling);

  if v_thread.id is not null then
    v_decision := gateledger_private.rejoined_decision(v_thread, v_asked, v_request.status, v_ruling.status);
    if v_decision is not null then
      return v_decision || v_flags || '{"rejoined": true}';
    end if;
    v_thread := null;
  end if;

  if v_request.status = 'pending_review' then
    v_request.thread_id := 'THR-' || upper(gateledger_private.random_hex(8));
    v_request.revision_id := 'original';
  end if;
  -- A concurrent retry waits here for the first attempt to commit, and then finds its row.
  v_request.id := gateledger_private.insert_request(v_request, v_ruling.charges);

  if v_request.id is null then
    return gateledger_private.replayed_decision(v_asked) || v_flags || '{"replayed": true}';
  elsif v_request.thread_id is null then
    return gateledger_private.policy_answer(v_request) || v_flags;
  end if;
  v_thread := gateledger_private.open_thread(v_request, v_ruling);
  return gateledger_private.answer_json(v_request, v_thread, null) || v_flags;
end
$$;

comment on function gateledger.request_decision is
  'Asks whether a tool may run. Policy answers allow or reject, or opens a review thread and answers pending_review.

  task_id: The caller''s own name for the task. It may be reused.
  tool_name: The tool that would run.
  subject: One line that tells a reviewer what this is.
  payload: The exact arguments of the call.
  workflow_name: A label for reviewers and webhooks.
  task_label: A label for reviewers and webhooks.
  preview: What the call would produce, such as a message or a diff.
  summary: Why the agent wants to make the call.
  risk_level: low, medium, high or critical. It orders the inbox, and never changes policy''s answer.
  expires_in: Seconds until an undecided thread expires, at most 30 days.
  idempotency_key: Makes a retry safe: the same content gives the same request''s current state. An
    allow becomes reject once the policy in force does not allow the call.
  rejoin: For a call that needs review, go back to this task''s thread for the very same call, if there is one.
  returns: The decision, as get_decision gives it, and replayed, which is true for a repeat under an idempotency
    key. With rejoin, also rejoined.';
