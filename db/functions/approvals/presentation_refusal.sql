create or replace function gateledger_private.presentation_refusal(
  review gateledger_private.reviews, request gateledger_private.approval_requests,
  signature text, task_id text, tool_name text, payload jsonb
)
returns text
language plpgsql stable
as $$
begin
  return case
    -- Digests are compared, so that the time taken says nothing of the token.
    when gateledger_private.secret_digest(signature)
      <> gateledger_private.secret_digest(gateledger_private.approval_token(review, request)) then 'invalid_token'
    when request.task_id <> task_id then 'wrong_task'
    when payload is null and request.withheld is not null then 'payload_required'
    when payload is null then null
    when not gateledger_private.is_same_call(request, coalesce(tool_name, request.tool_name), payload) then
      'call_mismatch'
  end;
end
$$;

comment on function gateledger_private.presentation_refusal is
  'Why a token is not this approval''s, or not for this task and call. Null when it is.';
