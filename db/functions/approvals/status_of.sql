create or replace function gateledger_private.status_of(state text)
returns text
language sql immutable parallel safe
return case when state in ('expired', 'cancelled') then 'rejected' else state end;

comment on function gateledger_private.status_of is 'A thread''s state as one of the six statuses.';
