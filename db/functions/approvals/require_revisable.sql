create or replace function gateledger_private.require_revisable(
  thread gateledger_private.review_threads, proposal gateledger_private.approval_requests, revision_id text, base text
)
returns void
language plpgsql stable
as $$
declare
  v_most constant integer := 50;
  v_used text[] :=
    array(select r.revision_id from gateledger_private.approval_requests r where r.thread_id = thread.id);
  v_names_an_old_base boolean := base is not null and base <> proposal.revision_id;
  -- Two revisions with no base may have crossed on the way, and the second must not silently win.
  v_replaces_blindly boolean := base is null and proposal.is_revision and thread.state = 'pending_review';
begin
  if revision_id = any (v_used) then
    perform gateledger_private.fail('duplicate_revision',
      format('The thread already has the revision %s.', gateledger_private.quoted(revision_id)),
      'If this is a retry, poll the thread. Otherwise give a new revision_id.');
  end if;
  perform gateledger_private.require_open(thread);
  if v_names_an_old_base or v_replaces_blindly then
    perform gateledger_private.fail('stale_revision',
      format('The thread''s current revision is %s.', gateledger_private.quoted(proposal.revision_id)),
      'To replace it, name it in base_revision_id.');
  elsif cardinality(v_used) > v_most then
    perform gateledger_private.fail('too_many', format('The thread has %s revisions, which is the limit.', v_most),
      'Wait for its review, or cancel it and make a new request.');
  end if;
end
$$;

comment on function gateledger_private.require_revisable is
  'Refuses a revision that repeats an id, comes too late, is based on an old one, or is one too many.';
