create or replace function gateledger.validate_approval(
  task_id text, signature text, tool_name text default null, payload jsonb default null
)
returns jsonb
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_caller gateledger_private.principal := gateledger_private.current_requester();
  v_task_id text := gateledger_private.checked_text('task_id', task_id, 200, required => true);
  v_tool text := gateledger_private.checked_text('tool_name', tool_name, 200, required => tool_name is not null);
  -- As in a request, a tool without a payload is a call with no arguments.
  v_payload jsonb :=
    case
      when tool_name is not null or payload is not null then gateledger_private.checked_payload('payload', payload)
    end;
  v_review gateledger_private.reviews;
  v_request gateledger_private.approval_requests;
  v_refusal text;
begin
  -- A spend that a crash forgot could be made again.
  perform gateledger_private.commit_durably();

  select * into v_review from gateledger_private.reviews v
  where v.id = substring(signature from '^gla_([0-9]{1,18})_')::bigint and v.action = 'approve';
  select * into v_request from gateledger_private.approval_requests r
  where r.id = v_review.request_id and r.principal = v_caller.id;

  v_refusal := gateledger_private.token_refusal(v_review, clock_timestamp());
  v_refusal := case
    when v_request.id is null then 'invalid_token'
    -- The secret that signed it may be gone, and it is refused either way.
    when v_refusal = 'voided' then v_refusal
    -- Digests are compared, so that the time taken says nothing of the token.
    when gateledger_private.secret_digest(signature)
      <> gateledger_private.secret_digest(gateledger_private.approval_token(v_review, v_request)) then 'invalid_token'
    when v_request.task_id <> v_task_id then 'wrong_task'
    when v_request.tool_name <> v_tool or v_request.payload <> v_payload then 'call_mismatch'
    else v_refusal
  end;

  if v_refusal is null then
    -- Racing spends wait here on the unique index. One commits, and the others insert nothing.
    insert into gateledger_private.token_uses (principal, task_id, review_id, tool_name, payload_sha256)
    values (v_caller.id, v_task_id, v_review.id, v_tool, gateledger_private.payload_sha256(v_payload))
    on conflict do nothing;

    if found then
      return jsonb_build_object('valid', true, 'tool_name', v_request.tool_name, 'payload', v_request.payload,
        'thread_id', v_request.thread_id, 'revision_id', v_request.revision_id);
    end if;
    v_refusal := 'already_used';
  end if;

  insert into gateledger_private.token_uses (principal, task_id, review_id, refusal, tool_name, payload_sha256)
  values (v_caller.id, v_task_id, case when v_refusal <> 'invalid_token' then v_review.id end, v_refusal, v_tool,
    gateledger_private.payload_sha256(v_payload));
  return jsonb_build_object('valid', false, 'reason', v_refusal, 'message', gateledger_private.refusal_text(v_refusal));
end
$$;

comment on function gateledger.validate_approval is
  'Spends an approval token, once. Run the call only if "valid" is true, and only after committing. A refusal is
  recorded, and does not spend the token.

  task_id: The task that the approval belongs to.
  signature: The approval token.
  tool_name: The tool that is about to run.
  payload: Its exact arguments. With neither this nor tool_name, run only the call that is returned.
  returns: valid. When true, also tool_name, payload, thread_id and revision_id. When false, reason and message.';
