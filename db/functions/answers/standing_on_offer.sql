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
