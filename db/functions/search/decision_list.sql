create or replace function gateledger_private.decision_list(filters jsonb, page_size bigint, skip bigint)
returns jsonb
language plpgsql stable
as $$
declare
  v_filters jsonb := coalesce(filters, '{}');
  v_filter gateledger_private.decision_filter := gateledger_private.parse_filters(v_filters);
  v_found record := gateledger_private.find_decisions(v_filter, least(page_size, 100)::integer, skip);
  v_sought text := coalesce(v_filter.query, v_filter.words[1]);
  v_names text[] := array(select name from gateledger_private.filter_fields);
  v_advice gateledger_private.advice[] := array(select a from gateledger_private.missed_rows_advice(v_filter) a);
begin
  if v_found.total = 0 then
    v_advice := v_advice || array(select a from gateledger_private.empty_result_advice(v_filters, v_filter) a);
  end if;

  return gateledger_app.add_warnings(
    gateledger_private.pagination(page_size, skip, v_found.total),
    gateledger_private.unknown_name_warnings(v_filters, v_names) || array(select warning from unnest(v_advice))
  ) || jsonb_build_object(
    'suggestions', array(
      select jsonb_build_object('warning', a.warning, 'filters', (
        select coalesce(jsonb_object_agg(key, value), '{}') from jsonb_each(v_filters || a.changes)
        where key = any (v_names) and value not in ('null', '""')
      ))
      from unnest(v_advice) a where a.changes is not null
    ),
    'gate_decisions', array(
      select gateledger_private.listed_decision(page.id, include_payload => false) || case
        when v_sought is null then '{}'
        else jsonb_build_object('excerpt', (
          select gateledger_private.excerpt(d.payload, v_sought) from gateledger_private.gate_decisions d
          where d.id = page.id
        ))
      end
      from unnest(v_found.ids) with ordinality page (id, n) order by n
    )
  );
end
$$;

comment on function gateledger_private.decision_list is 'The answer to a search, for every way of asking.';
