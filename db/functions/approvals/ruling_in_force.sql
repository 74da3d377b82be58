create or replace function gateledger_private.ruling_in_force(
  request gateledger_private.approval_requests, locking boolean, counted boolean default false
)
returns gateledger_private.ruling
language plpgsql volatile
as $$
declare
  v_ruling gateledger_private.ruling := gateledger_private.judge(
    request.principal, request.requested_by, request.tool_name, request.payload, locking, counted, request.marker);
  v_charges jsonb := v_ruling.charges;
begin
  -- A credential would put its whole command in doubt, and so past a rejecting budget and before every rule's
  -- reviewers. It was one word, so policy is asked again with a word in its place.
  if request.withheld is not null and v_ruling.status <> 'reject' then
    v_ruling := gateledger_private.judge(request.principal, request.requested_by, request.tool_name,
      gateledger_private.with_plain_words(request.payload, request.marker),
      locking => false, counted => counted, marker => request.marker);
    v_ruling.charges := v_charges;
  end if;
  v_ruling.requirements := gateledger_private.merged_requirements(request.requirements, v_ruling.requirements);
  return v_ruling;
end
$$;

comment on function gateledger_private.ruling_in_force is
  'What today''s policy says of a stored proposal, with the requirements of the policy that sent it to review as well.';
