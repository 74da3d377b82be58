create or replace function gateledger_private.spend(
  review gateledger_private.reviews, request gateledger_private.approval_requests,
  tool_name text, payload_digest text, attempt_digest text
)
returns void
language plpgsql volatile
as $$
begin
  -- Whatever became of the thread's lock, the unique index admits one spend.
  insert into gateledger_private.token_uses (principal, task_id, review_id, tool_name, payload_sha256, attempt_digest)
  values (request.principal, request.task_id, review.id, spend.tool_name, payload_digest, spend.attempt_digest);
  update gateledger_private.review_threads t set approval = 'spent' where t.id = request.thread_id;
end
$$;

comment on function gateledger_private.spend is 'Records the one use of an approval, whose thread is locked.';
