create or replace function gateledger_private.decision_list(
  filters jsonb, page_size bigint, skip bigint, include_payload boolean
)
returns jsonb
language plpgsql stable
as $$
declare
  v_filter gateledger_private.decision_filter := gateledger_private.parse_filters(filters);
  v_found record := gateledger_private.find_decisions(v_filter, least(page_size, 100)::integer, skip);
  v_warnings text[] :=
    gateledger_private.unknown_name_warnings(filters, array(select name from gateledger_private.filter_fields));
begin
  if v_found.total = 0 then
    v_warnings := v_warnings || gateledger_private.empty_result_warnings(v_filter);
  end if;

  return gateledger_app.add_warnings(gateledger_private.pagination(page_size, skip, v_found.total), v_warnings)
    || jsonb_build_object('gate_decisions', array(
      select gateledger_private.decision_json(id, include_payload)
      from unnest(v_found.ids) with ordinality page (id, n) order by n
    ));
end
$$;

comment on function gateledger_private.decision_list is 'The answer to a search, for every way of asking.';
