create or replace function gateledger_app.decision_id(path_segment text)
returns bigint
language plpgsql stable security definer
set search_path = pg_catalog, pg_temp
as $$
begin
  if path_segment !~ '^[0-9]{1,18}$' then
    perform gateledger_private.fail('not_found',
      format('There is no decision %s.', gateledger_private.quoted(path_segment)),
      'Search the ledger for its id.');
  end if;
  return path_segment::bigint;
end
$$;

comment on function gateledger_app.decision_id is 'The id in a page''s address.';
