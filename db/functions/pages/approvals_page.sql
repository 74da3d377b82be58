create or replace function gateledger_app.approvals_page(token text, query text)
returns jsonb
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_viewer jsonb := gateledger_app.viewer(token);
  v_query jsonb := gateledger_private.parse_json('The query', query);
  v_unspent boolean := gateledger_private.boolean_parameter(v_query, 'unspent');
begin
  return v_viewer || jsonb_build_object('now', gateledger_private.utc(statement_timestamp()), 'unspent', v_unspent)
    || gateledger.list_approvals(not v_unspent, gateledger_private.integer_parameter(v_query, 'page'), 50);
end
$$;

comment on function gateledger_app.approvals_page is 'The standing approvals, or those that are not yet spent.';
