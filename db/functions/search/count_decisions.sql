create or replace function gateledger_private.count_decisions(filters jsonb)
returns bigint
language sql stable
return (gateledger_private.find_decisions(gateledger_private.parse_filters(filters), 0, 0)).total;

comment on function gateledger_private.count_decisions is 'How many decisions match some filters.';
