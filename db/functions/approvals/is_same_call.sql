create or replace function gateledger_private.is_same_call(
  request gateledger_private.approval_requests, tool_name text, payload jsonb
)
returns boolean
language plpgsql stable
as $$
begin
  if request.withheld is not null then
    return request.call_digest = gateledger_private.call_digest(tool_name, payload);
  end if;
  return request.tool_name = tool_name and request.payload = payload;
end
$$;

comment on function gateledger_private.is_same_call is 'Whether a stored request was for exactly this call.';
