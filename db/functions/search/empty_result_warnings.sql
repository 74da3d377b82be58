create or replace function gateledger_private.empty_result_warnings(filter gateledger_private.decision_filter)
returns text[]
language sql stable
return array(select a.warning from gateledger_private.misspelt_filter_advice(filter) a);

comment on function gateledger_private.empty_result_warnings is
  'The warnings about a misspelt filter, for an answer that is not a list of decisions.';
