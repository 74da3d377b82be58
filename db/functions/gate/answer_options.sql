-- Who may answer a thread, and with what.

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

create or replace function gateledger_private.answer_refusal(
  thread gateledger_private.review_threads, ruling gateledger_private.ruling, person gateledger_private.people,
  action text, out code text, out message text, out hint text
)
language plpgsql stable
as $$
declare
  v_earlier gateledger_private.reviews;
begin
  if gateledger_private.is_revoked(thread.principal) then
    code := 'not_pending';
    message := format('The thread %s is closed: the key that asked was revoked.', thread.id);
    hint := 'Another call needs a new request.';
  elsif gateledger_private.has_changed_hands(thread) then
    code := 'not_pending';
    message := format('The thread %s is closed: the key that asked has changed hands.', thread.id);
    hint := 'Another call needs a new request.';
  elsif action = 'comment' then
    return;
  elsif action = 'approve' and ruling.requirements is not null and person.name = thread.owner then
    code := 'forbidden';
    message := 'Your own agent asks this, and policy wants other people to approve it.';
    hint := 'You can still reject it, or comment.';
  elsif ruling.requirements is null and not gateledger_private.may_reject(thread.owner, null, person) then
    code := 'forbidden';
    message := format('Only %s, whose agent asks this, or an admin may answer it.',
      gateledger_private.quoted(thread.owner));
    hint := 'You can still comment.';
  elsif not gateledger_private.may_reject(thread.owner, ruling.requirements, person) then
    code := 'forbidden';
    message := format('Only members of %s may answer this request.',
      (select string_agg(gateledger_private.quoted(r ->> 'reviewers'), ' or ')
        from jsonb_array_elements(ruling.requirements) r));
    hint := 'You can still comment. An admin can add you to a group.';
  elsif action <> 'reject' and thread.state = 'changes_requested' then
    select * into v_earlier from gateledger_private.reviews v
    where v.request_id = thread.request_id and v.action = 'request_changes' order by v.id desc limit 1;
    code := 'stale_revision';
    message := format('%s has asked for changes to this revision: %s', v_earlier.reviewer,
      gateledger_private.quoted(v_earlier.message, 500));
    hint := 'Nothing was recorded. Add a comment, wait for the agent''s next revision, or reject it.';
  elsif action = 'approve' and ruling.status = 'reject' then
    code := 'approval_refused';
    message := 'The policy in force rejects this call. ' || ruling.reason;
    hint := 'Nothing was recorded. Reject it, or ask for changes.';
  end if;
end
$$;

comment on function gateledger_private.answer_refusal is
  'Why a person may not give this answer to an open thread, as an error of the catalogue. Nulls when they may.';

create or replace function gateledger_private.standing_on_offer(ruling gateledger_private.ruling, groups text[])
returns integer
language plpgsql immutable
as $$
begin
  if ruling.standing_may_answer and ruling.standing_for > 0 and not exists (
    select from jsonb_to_recordset(ruling.requirements) r (reviewers text, approvals integer)
    where r.approvals > 1 or (r.reviewers is not null and r.reviewers <> all (groups))
  ) then
    return ruling.standing_for;
  end if;
  return null;
end
$$;

comment on function gateledger_private.standing_on_offer is
  'For how many seconds a person in these groups may allow a call, or null. Their approval alone must be enough.';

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
  v_standing_for integer;
  v_likes jsonb;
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
          and gateledger_private.owner_rule_counts(thread.owner, v_ruling.requirements, e.name, e.admin)
        order by e.name_key limit greatest(t.approvals, 20)
      )
    ) others (names);

  -- When the policy has come to ask for less, a voter's second approval completes the thread.
  v_adds_nothing := person.name = any (v_voters) and v_missing > 0
    and gateledger_private.approvals_missing(v_request.id, v_ruling.requirements, person.name) = v_missing;
  v_why_not := coalesce((gateledger_private.answer_refusal(thread, v_ruling, person, 'approve')).message,
    case when v_adds_nothing then 'You have approved this revision, and it waits for others.' end);
  if v_why_not is null then
    v_standing_for := gateledger_private.standing_on_offer(v_ruling, gateledger_private.person_groups(person.id));
    v_likes := case when v_standing_for is not null then gateledger_private.request_likes(v_request, v_ruling) end;
  end if;

  return jsonb_build_object(
    'voters', v_voters,
    'has_voted', person.name = any (v_voters),
    'needs', v_needs,
    'approvals_missing', v_missing,
    'too_few', v_too_few,
    'may_answer', (gateledger_private.answer_refusal(thread, v_ruling, person, 'reject')).code is null,
    'may_approve', v_why_not is null,
    'why_not', v_why_not,
    'policy_rejects', case when v_ruling.status = 'reject' then v_ruling.reason end,
    'standing_for', v_standing_for,
    'like', case when v_likes is not null then jsonb_build_object(
      'likes', v_likes, 'digest', gateledger_private.likes_shown(v_likes),
      'scopes', gateledger_private.like_scopes(v_request, v_ruling),
      'root', gateledger_private.project_root(v_request.payload),
      'until', gateledger_private.utc(statement_timestamp() + make_interval(secs => v_standing_for))
    ) end
  );
end
$$;

comment on function gateledger_private.answer_options is
  'What an open thread still needs, who could give it, and what this person may do. Null for a closed thread.';
