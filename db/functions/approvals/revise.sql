create or replace function gateledger_private.revise(
  caller gateledger_private.principal, task_id text, thread_id text, revision jsonb, summary text
)
returns jsonb
language plpgsql volatile
as $$
declare
  v_thread gateledger_private.review_threads;
  v_current gateledger_private.approval_requests;
  v_request gateledger_private.approval_requests;
  v_base text := gateledger_private.trimmed(revision ->> 'base_revision_id');
  v_names_an_old_base boolean;
  v_replaces_blindly boolean;
begin
  perform gateledger_private.check_revision(revision);
  v_thread := gateledger_private.lock_own_thread(thread_id, caller);
  if v_thread.task_id <> task_id then
    perform gateledger_private.no_such_thread(thread_id);
  end if;
  select * into strict v_current from gateledger_private.approval_requests r where r.id = v_thread.request_id;

  -- The labels carry over. The preview and summary described the old call, so they do not.
  v_request := gateledger_private.propose(v_current, revision ->> 'tool_name', revision ->> 'subject',
    revision -> 'request_payload');
  v_request.revision_id :=
    gateledger_private.checked_text('revision_id', revision ->> 'revision_id', 200, required => true);
  v_request.is_revision := true;
  v_request.idempotency_key := null;
  v_request.preview := null;
  v_request.summary := summary;

  if exists (
    select from gateledger_private.approval_requests r
    where r.thread_id = v_thread.id and r.revision_id = v_request.revision_id
  ) then
    perform gateledger_private.fail('duplicate_revision',
      format('The thread already has the revision %s.', gateledger_private.quoted(v_request.revision_id)),
      'If this is a retry, poll the thread. Otherwise give a new revision_id.');
  end if;
  perform gateledger_private.require_open(v_thread);
  v_names_an_old_base := v_base is not null and v_base <> v_current.revision_id;
  -- Two revisions with no base may have crossed on the way, and the second must not silently win.
  v_replaces_blindly := v_base is null and v_current.is_revision and v_thread.state = 'pending_review';
  if v_names_an_old_base or v_replaces_blindly then
    perform gateledger_private.fail('stale_revision',
      format('The thread''s current revision is %s.', gateledger_private.quoted(v_current.revision_id)),
      'To replace it, name it in base_revision_id.');
  end if;

  v_thread.request_id := gateledger_private.insert_request(v_request);
  v_thread := gateledger_private.move_thread(v_thread, v_request.status);
  if v_thread.state = 'pending_review' then
    perform gateledger_private.enqueue_webhook(v_thread, 'thread.revised', null, to_reviewers => true);
  end if;
  return gateledger_private.decision_of(v_request);
end
$$;

comment on function gateledger_private.revise is 'Replaces a thread''s proposal, and has policy evaluate it afresh.';
