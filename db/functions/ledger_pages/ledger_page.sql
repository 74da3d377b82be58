create or replace function gateledger_app.ledger_page(token text, query text)
returns jsonb
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_viewer jsonb := gateledger_app.viewer(token);
  v_query jsonb;
  v_filter gateledger_private.decision_filter;
  v_found jsonb;
  v_problem text;
begin
  begin
    v_query := gateledger_private.page_filters(query);
    v_found := gateledger.search_decisions(v_query - '{page,per_page}'::text[],
      gateledger_private.integer_parameter(v_query, 'page'), gateledger_private.integer_parameter(v_query, 'per_page'));
    v_filter := gateledger_private.parse_filters(v_query);
  -- A code that ends in 000 stands for its whole class, so this catches each of gateledger.error_codes.
  exception when sqlstate 'GL000' then
    -- An empty list would read as "no precedent".
    get stacked diagnostics v_problem = pg_exception_hint;
    v_problem := concat_ws(' ', sqlerrm, v_problem);
    v_found := gateledger.search_decisions();
  end;

  return v_viewer || v_found || jsonb_build_object(
    'problem', v_problem,
    'filter', jsonb_strip_nulls(to_jsonb(v_filter)),
    'gates', array(select g.name from gateledger_private.gates g order by g.reserved, g.name),
    'surfaces', (gateledger_private.known_surfaces(v_filter.gate))[:200],
    'verdicts', (gateledger_private.known_verdicts(v_filter.gate))[:200]
  );
end
$$;

comment on function gateledger_app.ledger_page is
  'The list for a URL''s query, given as JSON. A filter that cannot be honoured gives the problem and the unfiltered
  ledger.';
