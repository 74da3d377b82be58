create or replace function gateledger_private.propose(
  draft gateledger_private.approval_requests, tool_name text, subject text, payload jsonb
)
returns gateledger_private.approval_requests
language plpgsql stable
as $$
declare
  v_request gateledger_private.approval_requests := draft;
  v_tool jsonb;
  v_answer record;
begin
  v_request.tool_name := gateledger_private.checked_text('tool_name', tool_name, 200, required => true);
  v_request.subject := gateledger_private.checked_text('subject', subject, 2000, required => true);
  v_request.payload := gateledger_private.checked_payload('payload', payload);

  select p.version, p.document #> array['tools', v_request.tool_name] into v_request.policy_version, v_tool
  from gateledger_private.policy_versions p order by p.version desc limit 1;

  v_answer := gateledger_private.evaluate(v_tool, v_request.payload);
  v_request.status := v_answer.status;
  v_request.reason := v_answer.reason;

  -- A person's verdict becomes a ledger row with the tool as its surface, and that must never fail an approval.
  if v_request.status = 'pending_review' then
    perform gateledger_private.checked_text('tool_name in lower case',
      gateledger.normalize_surface(v_request.tool_name), 200);
  end if;
  return v_request;
end
$$;

comment on function gateledger_private.propose is
  'A draft request with its call checked and policy''s answer filled in.';
