create or replace function gateledger_private.answer_json(
  request gateledger_private.approval_requests, thread gateledger_private.review_threads,
  review gateledger_private.reviews, true_payload jsonb default null
)
returns jsonb
language plpgsql stable
as $$
declare
  -- "allow" needs no token, so it is only ever read from the sealed request.
  v_state text := coalesce(nullif(thread.state, 'allow'), request.status);
  v_refusal text := case v_state
    when 'approved' then gateledger_private.token_refusal(review, statement_timestamp())
  end;
  v_decision jsonb := gateledger_private.policy_answer(request);
begin
  if v_state in ('allow', 'approved') and v_refusal is null then
    v_refusal := gateledger_private.policy_refusal(request, true_payload);
  end if;

  v_decision := v_decision || jsonb_build_object(
    'status', gateledger_private.status_of(v_state),
    'next_action', case
      when v_refusal is not null or v_state in ('expired', 'cancelled') then 'stop'
      when v_state in ('allow', 'approved') then 'execute'
      when v_state in ('reject', 'rejected') then 'replan'
      when v_state = 'pending_review' then 'wait'
      when v_state = 'changes_requested' then 'revise'
    end,
    'reason', coalesce(gateledger_private.refusal_text(v_refusal), case v_state
      when 'approved' then 'A reviewer approved it.'
      when 'rejected' then 'A reviewer rejected it.'
      when 'changes_requested' then 'A reviewer asked for changes.'
      when 'expired' then 'The thread expired before it was decided.'
      when 'cancelled' then 'The thread was cancelled.'
      else v_decision ->> 'reason'
    end),
    'message', review.message,
    'expires_at', gateledger_private.utc(coalesce(review.token_expires_at, thread.expires_at))
  );

  if v_state = 'approved' and v_refusal is null then
    return v_decision || jsonb_build_object('approval_token', gateledger_private.approval_token(review, request));
  end if;
  return v_decision;
end
$$;

comment on function gateledger_private.answer_json is
  'The decision that an agent is told, from a proposal and its thread and review, if it has them. It offers
  nothing that the policy in force refuses.';
