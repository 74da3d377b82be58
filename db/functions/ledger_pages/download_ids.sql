create or replace function gateledger_app.download_ids(token text, query text)
returns bigint[]
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
begin
  perform gateledger_private.present(token, 'web');
  perform gateledger_private.signed_in_person();
  return (
    select found.ids
    from gateledger_private.find_decisions(
      gateledger_private.parse_filters(gateledger_private.page_filters(query)), null, 0) found
  );
end
$$;

comment on function gateledger_app.download_ids is
  'Every id of a filtered list, from one snapshot, so that rows recorded during a download neither shift nor repeat
  others.';
