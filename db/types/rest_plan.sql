create type gateledger_private.rest_plan as (
  rows_sql text, count_sql text, bound text[], first_row bigint, most_rows bigint
);
comment on type gateledger_private.rest_plan is 'The two statements of a read of a view. Both take bound as $1.';
