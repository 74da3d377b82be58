-- A person's earlier approval answers for a later call.

create or replace function gateledger_private.exact_approval(
  request gateledger_private.approval_requests, ruling gateledger_private.ruling
)
returns gateledger_private.standing_approvals
language plpgsql stable
as $$
declare
  v_standing gateledger_private.standing_approvals;
begin
  -- The policy in force must still let that one person answer, for that long.
  select * into v_standing from gateledger_private.standing_approvals s
  where s.call_digest = request.call_digest and s.principal = request.principal and s.scope = 'call'
    and s.approved_at + make_interval(secs => ruling.standing_for) > clock_timestamp()
    and gateledger_private.approvals_missing(s.request_id, ruling.requirements) = 0
  order by s.standing_until desc limit 1;
  return v_standing;
end
$$;

comment on function gateledger_private.exact_approval is 'A standing approval of this exact call, or nulls.';

create or replace function gateledger_private.approvals_for(
  request gateledger_private.approval_requests, ruling gateledger_private.ruling
)
returns gateledger_private.standing_approvals[]
language plpgsql stable
as $$
declare
  v_exact gateledger_private.standing_approvals;
begin
  if not (ruling.standing_may_answer and coalesce(ruling.standing_for, 0) > 0) then
    return null;
  end if;
  v_exact := gateledger_private.exact_approval(request, ruling);
  if v_exact.review_id is not null then
    return array[v_exact];
  end if;
  return (
    select array_agg(gateledger_private.like_approval(request, ruling, likeness))
    from jsonb_array_elements(gateledger_private.request_likes(request, ruling)) likeness
  );
end
$$;

comment on function gateledger_private.approvals_for is
  'The standing approval of a call, or else one for each of its likes, with a null for a like that has none.';

create or replace function gateledger_private.with_standing_approval(
  request gateledger_private.approval_requests, ruling gateledger_private.ruling
)
returns gateledger_private.ruling
language plpgsql stable
as $$
declare
  v_approvals gateledger_private.standing_approvals[] := gateledger_private.approvals_for(request, ruling);
begin
  -- Asked apart, so that most calls start no query.
  if v_approvals is null then
    return ruling;
  elsif exists (select from unnest(v_approvals) s where s.review_id is null) then
    return ruling;
  end if;

  select array_agg(s.review_id order by s.review_id), string_agg(format('%s allowed %s until %s, on %s.', s.reviewer,
    case s.scope when 'call' then 'this exact call' else 'its like in this ' || s.scope end,
    gateledger_private.utc(s.standing_until), s.thread_id), ' ' order by s.review_id)
  into ruling.standing_review_ids, ruling.reason
  from (select distinct review_id, reviewer, scope, standing_until, thread_id from unnest(v_approvals)) s;
  ruling.status := 'allow';
  ruling.message := null;
  ruling.requirements := null;
  return ruling;
end
$$;

comment on function gateledger_private.with_standing_approval is
  'A ruling for review becomes allow, in people''s names, if this caller has standing approvals for all of the call.';
