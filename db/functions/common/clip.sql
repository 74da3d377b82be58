create or replace function gateledger_private.clip(value text, max_length integer)
returns text
-- In SQL it could seldom be inlined, and would be planned again in every transaction.
language plpgsql immutable parallel safe
set standard_conforming_strings = on
as $$
begin
  return case when length(value) > max_length then left(value, max_length - 1) || U&'\2026' else value end;
end
$$;

comment on function gateledger_private.clip is 'Text cut to a length, with an ellipsis where it was cut.';
