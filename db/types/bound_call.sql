create type gateledger_private.bound_call as (function text, arguments jsonb, warnings text[]);
comment on type gateledger_private.bound_call is 'One of agent_functions, with its checked arguments.';
