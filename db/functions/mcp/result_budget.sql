create or replace function gateledger_private.result_budget(max_chars integer)
returns integer
language sql stable
-- The rest is kept for a heading, pagination, warnings and the way to what was left out.
return gateledger_private.checked_integer('max_chars', max_chars, 2000, 4000000) - least(max_chars / 2, 2500);

comment on function gateledger_private.result_budget is
  'The characters that a tool may spend on rows, in its text and in its data each.';
