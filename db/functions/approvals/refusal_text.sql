create or replace function gateledger_private.refusal_text(refusal text)
returns text
language sql immutable parallel safe
return case refusal
  when 'invalid_token' then 'This is not a token that was issued to this caller.'
  when 'wrong_task' then 'The token belongs to another task.'
  when 'call_mismatch' then 'The tool or payload is not the one that was approved.'
  when 'payload_required' then 'Some of the call was redacted, so its payload must be given with the token.'
  when 'withdrawn' then 'The approval was withdrawn before it was used.'
  when 'already_used' then 'The approval was already used.'
  when 'expired' then 'The approval expired before it was used.'
  when 'voided' then 'The approval was voided, by a restore, a failover or an admin.'
  when 'policy_rejects' then 'The policy in force rejects this call.'
  when 'approvers_missing' then 'The policy in force wants approvals that this call lacks. Make a new request.'
end;

comment on function gateledger_private.refusal_text is 'Why an approval or an earlier allow is refused, in words.';
