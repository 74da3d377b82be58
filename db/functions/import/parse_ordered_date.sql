create or replace function gateledger_private.parse_ordered_date(value text, date_order text)
returns date
language plpgsql stable
as $$
declare
  v_parts text[] := case when date_order is not null then gateledger_private.date_numbers(value) end;
  v_year text := v_parts[4];
begin
  if v_parts is null then
    return gateledger_private.parse_date(value);
  elsif length(v_year) = 2 then
    v_year := '20' || v_year;
  end if;
  return gateledger_private.parse_date(case date_order
    when 'dmy' then concat(v_parts[1], v_year, '-', v_parts[3], '-', v_parts[2], v_parts[5])
    when 'mdy' then concat(v_parts[1], v_year, '-', v_parts[2], '-', v_parts[3], v_parts[5])
  end);
end
$$;

comment on function gateledger_private.parse_ordered_date is
  'As parse_date, but a date of three numbers is read in the order given, dmy or mdy, and may have a year of two
  digits.';
