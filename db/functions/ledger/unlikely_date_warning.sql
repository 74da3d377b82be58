create or replace function gateledger_private.unlikely_date_warning(name text, value date)
returns text
language sql stable parallel safe
return case
  when value < date '1970-01-01' then format('%s is %s, which is before 1970. Check its year.', name, to_json(value))
  -- A day's grace, for the time zones ahead of the server's.
  when value > current_date + 1 then
    format('%s is %s, which is in the future, so it is listed as the newest until then.', name, to_json(value))
end;

comment on function gateledger_private.unlikely_date_warning is
  'A warning when a date is long past or has not come yet, as after a slip in its year.';
