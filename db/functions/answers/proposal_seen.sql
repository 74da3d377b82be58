create or replace function gateledger_private.proposal_seen(
  thread gateledger_private.review_threads, revision_id text, call_digest text
)
returns gateledger_private.approval_requests
language plpgsql stable
as $$
declare
  v_request gateledger_private.approval_requests;
begin
  select * into strict v_request from gateledger_private.approval_requests r where r.id = thread.request_id;
  if v_request.revision_id is distinct from proposal_seen.revision_id then
    perform gateledger_private.fail('stale_revision',
      format('The agent has revised this request since you saw it: the current revision is %s.',
        gateledger_private.quoted(v_request.revision_id)),
      'Nothing was recorded. Read the current revision, and answer that.');
  elsif call_digest is not null and call_digest is distinct from thread.call_digest then
    perform gateledger_private.fail('stale_revision', 'This request is not for the call that you saw.',
      'Nothing was recorded. Read it, and answer that.');
  end if;
  return v_request;
end
$$;

comment on function gateledger_private.proposal_seen is
  'A thread''s current proposal, provided that it is the revision and the call that the person saw.';
