create or replace function gateledger_private.with_call(
  draft gateledger_private.approval_requests, tool_name text, subject text, payload jsonb
)
returns gateledger_private.approval_requests
language plpgsql stable
as $$
begin
  draft.tool_name := gateledger_private.checked_text('tool_name', tool_name, 200, required => true);
  draft.subject := gateledger_private.checked_text('subject', subject, 2000, required => true);
  draft.payload := gateledger_private.checked_payload('payload', payload);
  return draft;
end
$$;

comment on function gateledger_private.with_call is 'A draft request with its call checked and filled in.';
