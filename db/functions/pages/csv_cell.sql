create or replace function gateledger_private.csv_cell(value text)
returns text
language sql immutable parallel safe
return coalesce('"' || replace(
  case
    -- A spreadsheet would turn these into a number, a date or a truth value, and lose what was written.
    when value ~* '^([0-9\s.,:/%e()$-]*[0-9][0-9\s.,:/%e()$-]*|true|false)$' then '''' || value
    -- It would run these. Where the list separator is a semicolon, a cell also starts after one, or on a new line.
    else regexp_replace(value, '(^|[;\t\r\n])([\s"]*[=+@\uff1d\uff0b\uff0d\uff20-])', '\1''\2', 'g')
  end,
  '"', '""') || '"', '');

comment on function gateledger_private.csv_cell is 'Somebody''s text as a CSV cell that a spreadsheet keeps as text.';
