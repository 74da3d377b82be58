create or replace function gateledger_private.replayed_request(draft gateledger_private.approval_requests)
returns gateledger_private.approval_requests
language plpgsql volatile
as $$
declare
  v_first gateledger_private.approval_requests;
  v_content jsonb := gateledger_private.request_content(draft);
  v_is_same boolean;
begin
  select * into strict v_first from gateledger_private.approval_requests r
  where r.principal = draft.principal and r.idempotency_key = draft.idempotency_key for key share;

  if v_first.replay_digest is null then
    v_is_same := gateledger_private.request_content(v_first) = v_content;
  else
    v_is_same := v_first.replay_digest = gateledger_private.keyed_digest(v_content);
  end if;
  if not v_is_same then
    perform gateledger_private.fail('idempotency_conflict',
      format('The idempotency key %s was used for a request with other content.',
        gateledger_private.quoted(draft.idempotency_key)),
      'Use a new key for a new request.');
  end if;

  -- "allow" needs no token, so nothing would stop the caller from running the old call on a revision's permission.
  if exists (
    select from gateledger_private.review_threads t join gateledger_private.approval_requests r on r.id = t.request_id
    where t.id = v_first.thread_id and t.state = 'allow'
      and not gateledger_private.is_same_call(r, draft.tool_name, draft.payload)
  ) then
    perform gateledger_private.fail('stale_revision',
      format('This request was replaced by a revision on %s, and only that revision was allowed.', v_first.thread_id),
      'Do not run this call. Poll the thread, or make a new request.');
  end if;
  return v_first;
end
$$;

comment on function gateledger_private.replayed_request is 'The stored request that a true one repeats.';
