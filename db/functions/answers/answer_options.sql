create or replace function gateledger_private.answer_options(
  thread gateledger_private.review_threads, person gateledger_private.people
)
returns jsonb
language plpgsql stable
as $$
declare
  v_request gateledger_private.approval_requests;
  v_ruling gateledger_private.ruling;
  v_why_not text;
  v_needs jsonb;
  v_too_few boolean;
  v_voters text[];
  v_missing integer;
  v_adds_nothing boolean;
begin
  if gateledger_private.state_at(thread.state, thread.expires_at, statement_timestamp())
    not in ('pending_review', 'changes_requested')
  then
    return null;
  end if;
  select * into strict v_request from gateledger_private.approval_requests r where r.id = thread.request_id;
  v_ruling := gateledger_private.ruling_in_force(v_request, locking => false);
  v_voters := gateledger_private.voters(v_request.id, v_ruling.requirements);
  v_missing := gateledger_private.approvals_missing(v_request.id, v_ruling.requirements);

  select
    jsonb_agg(jsonb_build_object('reviewers', t.reviewers, 'approvals', t.approvals, 'have', cardinality(t.counted),
      'could_approve', others.names[:20])),
    bool_or(cardinality(t.counted) + cardinality(others.names) < t.approvals)
  into v_needs, v_too_few
  from gateledger_private.tally(v_request.id, v_ruling.requirements) t,
    lateral (
      select array(
        select e.name from gateledger_private.eligible_reviewers e
        where e.group_name is not distinct from t.reviewers and e.name <> all (t.counted)
        order by e.name_key limit greatest(t.approvals, 20)
      )
    ) others (names);

  -- When the policy has come to ask for less, a voter's second approval completes the thread.
  v_adds_nothing := person.name = any (v_voters) and v_missing > 0
    and gateledger_private.approvals_missing(v_request.id, v_ruling.requirements, person.name) = v_missing;
  v_why_not := coalesce((gateledger_private.answer_refusal(thread, v_ruling, person.id, 'approve')).message,
    case when v_adds_nothing then 'You have approved this revision, and it waits for others.' end);

  return jsonb_build_object(
    'voters', v_voters,
    'has_voted', person.name = any (v_voters),
    'needs', v_needs,
    'approvals_missing', v_missing,
    'too_few', v_too_few,
    'may_answer', (gateledger_private.answer_refusal(thread, v_ruling, person.id, 'reject')).code is null,
    'may_approve', v_why_not is null,
    'why_not', v_why_not,
    'policy_rejects', case when v_ruling.status = 'reject' then v_ruling.reason end,
    'standing_for', case when v_why_not is null then
      gateledger_private.standing_on_offer(v_ruling, gateledger_private.person_groups(person.id))
    end
  );
end
$$;

comment on function gateledger_private.answer_options is
  'What an open thread still needs, who could give it, and what this person may do. Null for a closed thread.';
