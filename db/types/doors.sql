-- The two in gateledger_app are named by functions that run as their caller, to whom gateledger_private is closed.

create type gateledger_app.bound_call as (function text, arguments jsonb, warnings text[]);
comment on type gateledger_app.bound_call is 'One of agent_functions, with its checked arguments.';

create type gateledger_private.rest_parse as (
  view oid, unread text, bound text[], sql text, type text, name text, comparisons integer, pattern_length integer
);
comment on type gateledger_private.rest_parse is
  'The state of the PostgREST parser. Each step takes something off unread, adds the caller''s text to bound, and '
  'leaves in sql, type and name what it read. sql refers to the caller''s text only as $1[n].';

create type gateledger_app.rest_plan as (
  rows_sql text, count_sql text, bound text[], first_row bigint, most_rows bigint, by_id boolean
);
comment on type gateledger_app.rest_plan is 'The two statements of a read of a view. Both take bound as $1.';
