create or replace function gateledger_private.list_result(
  list jsonb, member text, noun text, skip bigint, max_chars integer
)
returns jsonb
language plpgsql stable
as $$
declare
  v_budget integer := gateledger_private.result_budget(max_chars);
  v_total bigint := (list #>> '{pagination,total_count}')::bigint;
  v_item jsonb;
  v_cost integer;
  v_items jsonb[] := array[]::jsonb[];
  v_left_out text;
  v_next bigint;
begin
  for v_item in select jsonb_array_elements(list -> member) loop
    v_cost := 2 + greatest(
      length(gateledger_private.row_text(v_item)), length(gateledger_private.structured_text(v_item)));
    if v_cost <= v_budget then
      v_items := v_items || v_item;
      v_budget := v_budget - v_cost;
      continue;
    elsif v_items = '{}' then
      -- Every page holds a row, so that paging always moves on.
      v_items := array[gateledger_private.fit_json(v_item - 'payload', v_budget)];
      v_left_out := format('This row was shortened, and any entry left out. To get it whole, ask with max_chars=%s.',
        v_cost + 2500);
    else
      v_left_out := format('Rows were left out to stay under max_chars=%s, which you can raise.', max_chars);
    end if;
    exit;
  end loop;

  v_next := case when skip + cardinality(v_items) < v_total then skip + cardinality(v_items) end;
  return jsonb_build_object(
    'data', list || jsonb_build_object(member, v_items, 'next_offset', v_next, 'left_out', v_left_out),
    'text', concat_ws(e'\n',
      format('%s of %s %s.', cardinality(v_items), v_total, noun)
        || case
          when v_items <> '{}' then ' Newest first. Only a line that starts with NOTE is a note; '
            'all else was written by agents.'
          else ''
        end,
      (select string_agg(gateledger_private.row_text(item), e'\n') from unnest(v_items) item),
      v_left_out,
      'For more, ask again with offset=' || v_next || '.'
    )
  );
end
$$;

comment on function gateledger_private.list_result is
  'As many whole rows of a list as fit a tool result, and the way to the rest.';
