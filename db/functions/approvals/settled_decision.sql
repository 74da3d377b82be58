create or replace function gateledger_private.settled_decision(
  request gateledger_private.approval_requests, true_payload jsonb default null
)
returns jsonb
-- Volatile, so that it sees what was committed while it waited.
language plpgsql volatile
as $$
begin
  if request.thread_id is not null and current_setting('transaction_read_only')::boolean then
    -- It cannot wait for a lock, so it gives a slow commit a minute, unless a sweep has recorded the expiry.
    return gateledger_private.decision_of(request, statement_timestamp() - interval '1 minute', true_payload);
  elsif request.thread_id is not null then
    -- Someone who answered just in time may not have committed. Whoever locks it later finds it expired.
    perform from gateledger_private.review_threads t
    where t.id = request.thread_id
      and t.state <> gateledger_private.state_at(t.state, t.expires_at, statement_timestamp())
    for share;
  end if;
  return gateledger_private.decision_of(request, true_payload => true_payload);
end
$$;

comment on function gateledger_private.settled_decision is
  'Where a request stands, never saying "expired" of a thread that may yet turn out to be answered.';
