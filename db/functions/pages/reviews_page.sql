create or replace function gateledger_app.reviews_page(token text, query text)
returns jsonb
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_viewer jsonb := gateledger_app.viewer(token);
  v_query jsonb := gateledger_private.parse_json('The query', query);
  v_filter gateledger_private.inbox_filter := gateledger_private.parse_inbox_filter(v_query);
  v_page bigint := coalesce(gateledger_private.integer_parameter(v_query, 'page'), 1);
  v_size bigint := least(coalesce(gateledger_private.integer_parameter(v_query, 'per_page'), 50), 100);
  v_ids text[] :=
    gateledger_private.inbox(v_filter, gateledger_private.presented_person(), v_page * v_size + 1, is_grouped => true);
begin
  return v_viewer || jsonb_build_object(
    'now', gateledger_private.utc(statement_timestamp()),
    'filter', v_filter,
    'warnings', gateledger_private.unknown_name_warnings(v_query, '{closed,tool,agent,risk,query,mine,page,per_page}'),
    'page', v_page,
    'continues', cardinality(v_ids) > v_page * v_size,
    'threads', array(
      select gateledger_private.inbox_row(id) from unnest(v_ids) id
      limit v_size offset (v_page - 1) * v_size
    )
  );
end
$$;

comment on function gateledger_app.reviews_page is 'The reviewers'' inbox, or the closed threads, for a URL''s query.';
