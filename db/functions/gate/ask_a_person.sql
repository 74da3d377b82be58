-- The path of a request that policy does not settle by itself.

create or replace function gateledger_private.as_proposal(
  inout request gateledger_private.approval_requests, inout ruling gateledger_private.ruling
)
language plpgsql stable
as $$
begin
  if ruling.status = 'pending_review' then
    -- A person's verdict becomes a ledger row with the tool as its surface, and that must never fail an approval.
    perform gateledger_private.checked_text('tool_name in lower case',
      gateledger.normalize_surface(request.tool_name), 200);
    request.call_digest := gateledger_private.call_digest(request.tool_name, request.payload);
    ruling.requirements := gateledger_private.merged_requirements(ruling.requirements, null);
    ruling := gateledger_private.with_standing_approval(request, ruling);
    request.requirements := ruling.requirements;
  end if;
end
$$;

comment on function gateledger_private.as_proposal is
  'Readies a true request for review: its digest, who must approve it, and any standing approval that already does.';

create or replace function gateledger_private.ask_a_person(
  asked gateledger_private.approval_requests, ruling gateledger_private.ruling, rejoin boolean
)
returns jsonb
language plpgsql volatile
as $$
declare
  v_thread gateledger_private.review_threads := case when rejoin then gateledger_private.lock_same_call(asked) end;
  v_proposal record := gateledger_private.as_proposal(asked, ruling);
  v_request gateledger_private.approval_requests := v_proposal.request;
  v_ruling gateledger_private.ruling := v_proposal.ruling;
  v_decision jsonb;
begin
  if v_thread.id is not null then
    v_decision := gateledger_private.rejoined_decision(v_thread, asked, v_ruling.status);
    if v_decision is not null then
      return v_decision || '{"rejoined": true}';
    end if;
  end if;

  if v_ruling.status = 'pending_review' then
    v_request.thread_id := 'THR-' || upper(gateledger_private.random_hex(8));
    v_request.revision_id := 'original';
  end if;
  v_request := gateledger_private.store_request(v_request, v_ruling);

  if v_request.id is null then
    return gateledger_private.replayed_decision(asked);
  elsif v_request.thread_id is null then
    return gateledger_private.policy_answer(v_request);
  end if;
  return gateledger_private.answer_json(v_request, gateledger_private.open_thread(v_request, v_ruling), null);
end
$$;

comment on function gateledger_private.ask_a_person is
  'Answers from the thread that a call rejoins, or by a standing approval, or else opens a thread.';
