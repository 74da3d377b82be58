create or replace function gateledger_private.spend(
  review gateledger_private.reviews, request gateledger_private.approval_requests,
  tool_name text, payload_digest text, attempt_id text
)
returns text
language plpgsql volatile
as $$
declare
  v_attempt text := case when attempt_id is not null then
    gateledger_private.keyed_digest(jsonb_build_array('attempt', review.id, attempt_id))
  end;
  v_refusal text;
begin
  -- Spends, a withdrawal and the sweep take turns here, and the clock is read after the wait.
  perform from gateledger_private.review_threads t where t.id = request.thread_id for update;
  v_refusal := gateledger_private.token_refusal(review, clock_timestamp());

  if v_refusal is null then
    -- Whatever the lock did, the unique index admits one spend.
    insert into gateledger_private.token_uses (principal, task_id, review_id, tool_name, payload_sha256, attempt_digest)
    values (request.principal, request.task_id, review.id, spend.tool_name, payload_digest, v_attempt);
    update gateledger_private.review_threads t set approval = 'spent' where t.id = request.thread_id;
  elsif v_refusal = 'already_used' and exists (
    select from gateledger_private.token_uses u
    where u.review_id = review.id and u.refusal is null and u.attempt_digest = v_attempt
      and u.created_at > clock_timestamp() - interval '60 seconds'
  ) then
    -- The reply to this very attempt was lost.
    return null;
  end if;
  return v_refusal;
end
$$;

comment on function gateledger_private.spend is 'Spends an approval and gives null, or says why it cannot be spent.';
