create or replace function gateledger_private.may_withdraw(
  thread gateledger_private.review_threads, person gateledger_private.people
)
returns boolean
language plpgsql stable
as $$
begin
  return person.admin
    or gateledger_private.may_reject(thread.owner, thread.requirements, person)
    or exists (
      select from gateledger_private.reviews v
      where v.request_id = thread.request_id and v.action in ('vote', 'approve') and v.reviewer = person.name
    );
end
$$;

comment on function gateledger_private.may_withdraw is
  'An approval can be taken back by anyone who gave it or could have, by the agent''s owner, and by an admin.';

create or replace function gateledger.withdraw_approval(thread_id text, message text default null)
returns jsonb
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_person gateledger_private.people := gateledger_private.presented_person();
  v_message text := gateledger_private.checked_prose('message', message, 4000);
  v_thread gateledger_private.review_threads :=
    gateledger_private.lock_seen_thread(gateledger_private.checked_text('thread_id', thread_id, 200));
  v_is_unspent boolean :=
    v_thread.approval in ('unspent', 'voided') and v_thread.approval_expires_at > clock_timestamp();
  v_is_standing boolean := v_thread.standing_until > clock_timestamp();
  v_review gateledger_private.reviews;
begin
  if not gateledger_private.may_withdraw(v_thread, v_person) then
    perform gateledger_private.fail('forbidden', 'Only those who may answer this request can withdraw its approval.',
      'Ask one of them, or an admin.');
  -- Its message would be new contents of a call that keep_days has passed for good.
  elsif (select r.erasure_id is not null from gateledger_private.approval_requests r where r.id = v_thread.request_id)
  then
    perform gateledger_private.fail('not_pending',
      format('The thread %s has nothing to withdraw: its call was erased.', v_thread.id), 'Nothing was recorded.');
  end if;

  if v_is_unspent or v_is_standing then
    -- A withdrawal that a crash forgot would give the permission back.
    perform gateledger_private.commit_durably();
    v_review.request_id := v_thread.request_id;
    v_review.action := 'withdraw';
    v_review.message := v_message;
    v_review.reviewer := v_person.name;
    select gateledger_private.record_precedent(v_thread, r, 'withdrawn', v_review) into v_review.decision_id
    from gateledger_private.approval_requests r where r.id = v_thread.request_id;
    perform gateledger_private.insert_review(v_review);
    v_thread.standing_until := null;
    v_thread.approval := case when v_is_unspent then 'withdrawn' else v_thread.approval end;
    v_thread := gateledger_private.move_thread(v_thread, v_thread.state);
    perform gateledger_private.enqueue_webhook(v_thread, 'thread.withdrawn', v_message);
  elsif not exists (
    select from gateledger_private.reviews v where v.request_id = v_thread.request_id and v.action = 'withdraw'
  ) then
    perform gateledger_private.fail('not_pending',
      format('The thread %s has nothing to withdraw: %s.', v_thread.id, case
        when v_thread.approval is null then 'it is not approved'
        when v_thread.approval = 'spent' then 'its approval was already used'
        else 'its approval lapsed'
      end), 'Nothing was recorded.');
  end if;
  return jsonb_build_object('thread_id', v_thread.id, 'approval', v_thread.approval);
end
$$;

comment on function gateledger.withdraw_approval is
  'The signed-in person takes back a thread''s approval if it is not yet spent, and its standing approval if it has
  one. In the ledger, that corrects the approval. It is safe to repeat.

  thread_id: The thread.
  message: For the agent, at most 4,000 characters.
  returns: thread_id, and approval, which is withdrawn, or spent when only a standing approval was left.';
