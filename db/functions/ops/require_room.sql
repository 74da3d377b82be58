create or replace function gateledger_app.require_room()
returns void
language plpgsql stable security definer
set search_path = pg_catalog, pg_temp
set work_mem = '64kB'
set temp_tablespaces = ''
as $$
begin
  -- These rows outgrow work_mem, so Postgres writes them to a temporary file beside the tables. Unlike a trial insert,
  -- that leaves no dead row and no WAL, and works on a standby.
  perform count(*) from unnest(array_fill(repeat('x', 1024), array[512]));
end
$$;

comment on function gateledger_app.require_room is
  'Raises disk_full unless the database''s disk takes another 512 KiB. Reads alone would go on working without it.';
