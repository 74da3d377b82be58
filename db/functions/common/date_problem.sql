create or replace function gateledger_private.date_problem(name text, value text)
returns text
language sql stable parallel safe
return format('%s is %s, which %s.', name, gateledger_private.quoted(value), case
  when value ~ '^\s*(0?[1-9]|1[0-2])[-/.](0?[1-9]|1[0-2])[-/.][0-9]{2,4}' then
    'is ambiguous: day and month could be either way round'
  else 'is not a date with a year, a month and a day'
end);

comment on function gateledger_private.date_problem is 'Why parse_date gave null for this text.';
