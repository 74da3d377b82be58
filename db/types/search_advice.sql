create type gateledger_private.advice as (
  warning text,
  changes jsonb
);
comment on type gateledger_private.advice is
  'A warning about a search and, if there is one, the change of filters that would find more. A null removes a filter.';
