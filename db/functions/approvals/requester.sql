create or replace function gateledger_private.requester()
returns gateledger_private.principal
language plpgsql stable
as $$
begin
  -- Even a poll is refused on a standby, which could show a token that the primary has seen spent.
  if pg_is_in_recovery() then
    perform gateledger_private.fail('read_only', 'This database is a standby, and does not answer for approvals.',
      'Ask the primary.');
  end if;
  return gateledger_private.caller('request');
end
$$;

comment on function gateledger_private.requester is 'Who is asking the approval gate.';
