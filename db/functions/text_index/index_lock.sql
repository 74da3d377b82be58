create or replace function gateledger_private.index_lock()
returns bigint
language sql immutable parallel safe
return hashtextextended('gateledger.index', 0);

comment on function gateledger_private.index_lock is 'The advisory lock that lets one transaction at a time index.';
