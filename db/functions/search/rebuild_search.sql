create or replace function gateledger.rebuild_search()
returns void
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
begin
  perform gateledger_private.rebuild_index();
end
$$;

comment on function gateledger.rebuild_search is
  'Rebuilds from the record what search, totals and calibration read, when verify reports search_differs.
  Decisions, notes and reviews wait until it commits.

  returns: Nothing.';
