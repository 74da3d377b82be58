create or replace function gateledger_private.fewer_filters_advice(names text[], count bigint)
returns gateledger_private.advice
language sql stable
return (
  format('Without the %s %s, this finds %s.', case cardinality(names) when 1 then 'filter' else 'filters' end,
    array_to_string(names, ', '), gateledger_private.decision_count(count)),
  (select jsonb_object_agg(name, null::text) from unnest(names) name)
)::gateledger_private.advice;

comment on function gateledger_private.fewer_filters_advice is 'Says what a search would find with fewer filters.';
