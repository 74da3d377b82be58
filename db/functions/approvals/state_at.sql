create or replace function gateledger_private.state_at(state text, expires_at timestamptz, moment timestamptz)
returns text
language sql immutable parallel safe
return case
  when state in ('pending_review', 'changes_requested') and expires_at <= moment then 'expired'
  else state
end;

comment on function gateledger_private.state_at is
  'A thread is expired from its deadline on, whether or not a sweep has run.';
