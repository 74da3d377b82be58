create or replace function gateledger_app.view_paths()
returns jsonb
language plpgsql stable security definer
set search_path = pg_catalog, pg_temp
as $$
begin
  return (
    select jsonb_object_agg('/rest/v1/' || c.relname,
      jsonb_build_object('get', gateledger_private.view_operation(c.oid)))
    from pg_class c
    where c.relnamespace = 'gateledger'::regnamespace and c.relkind = 'v'
      and gateledger_private.view_scopes(c.oid) <> '{}'
  );
end
$$;

comment on function gateledger_app.view_paths is 'OpenAPI''s paths for the views that some key may read.';
