create or replace function gateledger_private.ruling_in_force(
  request gateledger_private.approval_requests, locking boolean
)
returns gateledger_private.ruling
language plpgsql volatile
as $$
declare
  v_ruling gateledger_private.ruling := gateledger_private.judge(
    request.principal, request.requested_by, request.tool_name, request.payload, locking, marker => request.marker);
begin
  v_ruling.requirements := gateledger_private.merged_requirements(request.requirements, v_ruling.requirements);
  return v_ruling;
end
$$;

comment on function gateledger_private.ruling_in_force is
  'What today''s policy says of a stored proposal, with the requirements of the policy that sent it to review as well.';
