create or replace function gateledger_private.with_standing_approval(
  request gateledger_private.approval_requests, ruling gateledger_private.ruling
)
returns gateledger_private.ruling
language plpgsql stable
as $$
declare
  v_standing gateledger_private.standing_approvals;
begin
  if not (ruling.standing_may_answer and coalesce(ruling.standing_for, 0) > 0) then
    return ruling;
  end if;

  -- The policy in force must still let that one person answer, for that long.
  select * into v_standing from gateledger_private.standing_approvals s
  where s.call_digest = request.call_digest and s.principal = request.principal
    and s.approved_at + make_interval(secs => ruling.standing_for) > clock_timestamp()
    and gateledger_private.approvals_missing(s.request_id, ruling.requirements) = 0
  order by s.standing_until desc limit 1;

  if found then
    ruling.status := 'allow';
    ruling.reason := format('%s allowed this exact call until %s, on %s.', v_standing.reviewer,
      gateledger_private.utc(v_standing.standing_until), v_standing.thread_id);
    ruling.message := null;
    ruling.requirements := null;
    ruling.standing_review_id := v_standing.review_id;
  end if;
  return ruling;
end
$$;

comment on function gateledger_private.with_standing_approval is
  'A ruling for review becomes allow, in a person''s name, if they gave this caller a standing approval for the call.';
