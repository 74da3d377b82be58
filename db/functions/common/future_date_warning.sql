create or replace function gateledger_private.future_date_warning(name text, value date)
returns text
language sql stable parallel safe
-- A day's grace, for the time zones ahead of the server's.
return case when value > current_date + 1 then
  format('%s is %s, which is in the future, so it is listed as the newest until then.', name, to_json(value))
end;

comment on function gateledger_private.future_date_warning is
  'A warning when a date has not come yet, as after a slip in its year.';
