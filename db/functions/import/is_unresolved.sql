create or replace function gateledger_private.is_unresolved(outcome text)
returns boolean
language sql immutable strict parallel safe
return outcome in ('not_in_archive', 'verdict_mismatch', 'rejected');

comment on function gateledger_private.is_unresolved is 'Whether a pin with this outcome fails its run.';
