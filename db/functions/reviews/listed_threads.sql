create or replace function gateledger_private.listed_threads(closed boolean, how_many bigint)
returns setof gateledger_private.review_threads
language plpgsql stable
as $$
begin
  if closed then
    return query select * from gateledger_private.closed_threads(how_many);
  else
    return query select * from gateledger_private.open_threads(how_many);
  end if;
end
$$;

comment on function gateledger_private.listed_threads is 'The start of the list of closed threads, or of open ones.';
