-- A permission holds only while the policy in force would still give it.

create or replace function gateledger_private.ruling_in_force(
  request gateledger_private.approval_requests, locking boolean, counted boolean default false
)
returns gateledger_private.ruling
language plpgsql volatile
as $$
declare
  v_tables gateledger_private.policy_tools[];
  v_ruling gateledger_private.ruling;
  v_charges gateledger_private.charge[];
begin
  if locking then
    perform gateledger_private.share_tool(request.tool_name);
  end if;
  v_tables := gateledger_private.tables_in_force(request.tool_name);
  v_ruling := gateledger_private.judge(v_tables, gateledger_private.read_call(v_tables, request.tool_name,
    request.principal, request.requested_by, request.payload, clock_timestamp(), request.marker, locking, counted));

  -- A credential would put its whole command in doubt, and so past a rejecting budget and before every rule's
  -- reviewers. It was one word, so policy is asked again with a word in its place.
  if request.withheld is not null and v_ruling.status <> 'reject' then
    v_charges := v_ruling.charges;
    v_ruling := gateledger_private.judge(v_tables, gateledger_private.read_call(v_tables, request.tool_name,
      request.principal, request.requested_by, gateledger_private.with_plain_words(request.payload, request.marker),
      clock_timestamp(), request.marker, counted => counted));
    v_ruling.charges := v_charges;
  end if;
  v_ruling.requirements := gateledger_private.merged_requirements(request.requirements, v_ruling.requirements);
  return v_ruling;
end
$$;

comment on function gateledger_private.ruling_in_force is
  'What today''s policy says of a proposal, with the requirements of any policy that sent it to review as well.';

create or replace function gateledger_private.policy_refusal(
  request gateledger_private.approval_requests, thread gateledger_private.review_threads, true_payload jsonb,
  locking boolean default false
)
returns text
language plpgsql volatile
as $$
declare
  v_request gateledger_private.approval_requests := request;
  v_ruling gateledger_private.ruling;
begin
  if true_payload is not null then
    v_request.payload := true_payload;
    v_request.withheld := null;
    v_request.marker := null;
  elsif request.status = 'allow' and request.withheld is not null then
    -- What is stored would be in doubt where the true call was not.
    return null;
  end if;

  v_ruling := gateledger_private.ruling_in_force(v_request, locking, counted => true);
  if v_ruling.status <> 'pending_review' then
    return case v_ruling.status when 'reject' then 'policy_rejects' end;
  end if;

  -- Later calls may have taken a budget over its limit. Under the same policy, that costs an earlier one nothing.
  if request.status = 'pending_review' then
    if v_ruling.charges is not null and v_ruling.policy_version = thread.judged_under then
      v_ruling.requirements := thread.requirements;
    end if;
    if gateledger_private.approvals_missing(request.id, v_ruling.requirements) = 0 then
      return null;
    end if;
  elsif request.standing_review_id is null then
    if v_ruling.charges is not null and v_ruling.policy_version = request.policy_version then
      return null;
    end if;
  elsif (gateledger_private.with_standing_approval(v_request, v_ruling)).status = 'allow' then
    return null;
  end if;
  return 'approvers_missing';
end
$$;

comment on function gateledger_private.policy_refusal is
  'Why the policy in force does not permit a call that was allowed or approved earlier, or null while it does. The
  call is in its budgets already. Without the true payload, it judges what is stored.';
