-- An agent asks, policy answers, and the request is stored. Read request_decision, at the end, first.

create or replace function gateledger_private.store_request(
  asked gateledger_private.approval_requests, ruling gateledger_private.ruling
)
returns gateledger_private.approval_requests
language plpgsql volatile
as $$
declare
  v_request gateledger_private.approval_requests;
begin
  asked.policy_version := ruling.policy_version;
  asked.status := ruling.status;
  asked.reason := ruling.reason;
  asked.rule_message := ruling.message;
  asked.standing_review_id := ruling.standing_review_ids[1];
  asked.created_at := clock_timestamp();
  asked.salt := gen_random_uuid();
  v_request := gateledger_private.redacted_request(asked, ruling);

  -- A concurrent retry waits here for the first attempt to commit.
  insert into gateledger_private.approval_requests overriding user value values (v_request.*)
  on conflict (principal, idempotency_key) where idempotency_key is not null do nothing
  returning id into v_request.id;

  if v_request.id is not null and ruling.standing_review_ids is not null then
    insert into gateledger_private.standing_uses select unnest(ruling.standing_review_ids), v_request.id;
  end if;
  if v_request.id is not null and ruling.status = 'allow' and ruling.charges is not null then
    perform gateledger_private.charge_budgets(ruling.charges, v_request.id);
  end if;
  return v_request;
end
$$;

comment on function gateledger_private.store_request is
  'Stores a true request with its ruling and without its secrets, and charges its budgets if it is allowed. The row
  has no id when its idempotency key is taken.';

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
  v_asked gateledger_private.approval_requests;
  v_tables gateledger_private.policy_tools[];
  v_ruling gateledger_private.ruling;
  v_request gateledger_private.approval_requests;
  v_held jsonb;
  v_flags jsonb :=
    case when rejoin then '{"replayed": false, "rejoined": false}'::jsonb else '{"replayed": false}' end;
begin
  v_asked.principal := v_caller.id;
  v_asked.requested_by := v_caller.name;
  v_asked.owner := v_caller.owner;
  v_asked.is_revision := false;
  v_asked.task_id := gateledger_private.checked_text('task_id', task_id, 200, required => true);
  v_asked := gateledger_private.with_call(v_asked, tool_name, subject, payload);

  v_asked.workflow_name := gateledger_private.checked_text('workflow_name', workflow_name, 200);
  v_asked.summary := gateledger_private.checked_text('summary', summary, 20000);
  -- Few calls have any of these.
  if num_nonnulls(task_label, preview, risk_level, expires_in) > 0 then
    v_asked.task_label := gateledger_private.checked_text('task_label', task_label, 200);
    -- Kept untrimmed, since a preview may be a diff.
    perform gateledger_private.checked_integer('The length of preview', length(preview), 0, 100000);
    v_asked.preview := preview;
    v_asked.risk_level :=
      gateledger_private.checked_choice('risk_level', risk_level, array['low', 'medium', 'high', 'critical']);
    v_asked.expires_in := gateledger_private.checked_integer('expires_in', expires_in, 1, 30 * 86400);
  end if;
  v_asked.idempotency_key := gateledger_private.checked_text('idempotency_key', idempotency_key, 255);
  -- A role may be repeating what its login asked: see is_own.
  if v_asked.idempotency_key is not null and starts_with(v_caller.id, 'role:') then
    select coalesce(min(r.principal), v_caller.id) into v_asked.principal from gateledger_private.approval_requests r
    where r.principal = 'login:' || session_user and r.idempotency_key = v_asked.idempotency_key
      and gateledger_private.is_own(v_caller.id, r.principal, r.created_at);
  end if;

  -- Before any replay, rejoin or standing approval. This one look-up is all that a free caller pays.
  if v_caller.is_over_quota or exists (select from gateledger_private.pauses p where p.principal in ('', v_caller.id))
  then
    v_held := gateledger_private.held_answer(v_caller, v_asked.task_id, v_asked.tool_name);
    if v_held is not null then
      return v_flags || v_held;
    end if;
  end if;

  perform gateledger_private.share_tool(v_asked.tool_name);
  v_tables := gateledger_private.tables_in_force(v_asked.tool_name);
  -- A thread is always locked before a budget.
  if rejoin and (v_tables[1]).budgets is not null then
    perform gateledger_private.lock_same_call(v_asked);
  end if;
  v_ruling := gateledger_private.judge(v_tables, gateledger_private.read_call(
    v_tables, v_asked.tool_name, v_caller.id, v_caller.name, v_asked.payload, clock_timestamp(), locking => true));

  -- An approved call is already in its budgets, so a repeat of it may be rejected for adding to itself.
  if v_ruling.status = 'pending_review' or (rejoin and v_ruling.status = 'reject' and v_ruling.charges is not null) then
    return v_flags || gateledger_private.ask_a_person(v_asked, v_ruling, rejoin);
  end if;

  v_request := gateledger_private.store_request(v_asked, v_ruling);
  if v_request.id is null then
    return v_flags || gateledger_private.replayed_decision(v_asked);
  end if;
  return v_flags || gateledger_private.policy_answer(v_request);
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
