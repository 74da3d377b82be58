create or replace function gateledger_private.rest_window(
  "limit" text, "offset" text, range text, out first_row bigint, out most_rows bigint
)
language plpgsql stable
as $$
declare
  -- The number of the row after the last that was asked for, or null for no end.
  v_end bigint;
begin
  if "limit" !~ '^[0-9]{1,18}$' then
    perform gateledger_private.rest_expected('a whole number as limit', "limit");
  elsif "offset" !~ '^[0-9]{1,18}$' then
    perform gateledger_private.rest_expected('a whole number as offset', "offset");
  elsif range !~ '^[0-9]{1,18}-[0-9]{0,18}$' then
    perform gateledger_private.rest_expected('a Range like 0-24', range);
  end if;

  first_row := coalesce("offset"::bigint, 0);
  v_end := first_row + "limit"::bigint;
  if v_end = first_row and first_row > 0 then
    raise sqlstate 'PG103' using
      message = format('A limit of 0 at the offset %s holds no row.', first_row),
      hint = 'To get only a count, leave the offset out.';
  elsif range is not null and v_end is distinct from 0 then
    first_row := greatest(first_row, split_part(range, '-', 1)::bigint);
    v_end := least(v_end, nullif(split_part(range, '-', 2), '')::bigint + 1);
    if v_end <= first_row then
      raise sqlstate 'PG103' using
        message = format('The Range %s holds no row.', range),
        hint = 'It must end at or after its start, and overlap any limit and offset.';
    end if;
  end if;
  most_rows := greatest(least(v_end - first_row, 1000), 0);
end
$$;

comment on function gateledger_private.rest_window is
  'The rows that both limit with offset and a Range header ask for, and never more than 1000.';
