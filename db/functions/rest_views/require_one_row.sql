create or replace function gateledger_app.require_one_row(row_count integer)
returns void
language plpgsql stable
as $$
begin
  if row_count <> 1 then
    raise sqlstate 'PG116' using
      message = 'A single object was asked for, and there is not exactly one row.',
      -- Clients look for these words.
      detail = format('The result contains %s rows', row_count);
  end if;
end
$$;

comment on function gateledger_app.require_one_row is
  'Refuses to answer with a single object when there is none, or several.';
