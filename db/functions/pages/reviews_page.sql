create or replace function gateledger_app.reviews_page(token text, query text)
returns jsonb
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_viewer jsonb := gateledger_app.viewer(token);
  v_query jsonb := gateledger_private.parse_json('The query', query);
  v_closed boolean := coalesce(gateledger_private.parse_boolean(v_query ->> 'closed'), false);
begin
  return v_viewer || jsonb_build_object('closed', v_closed, 'now', gateledger_private.utc(statement_timestamp()))
    || gateledger.list_reviews(v_closed,
      gateledger_private.integer_parameter(v_query, 'page'), gateledger_private.integer_parameter(v_query, 'per_page'));
end
$$;

comment on function gateledger_app.reviews_page is 'The reviewers'' inbox, or the closed threads.';
