create or replace function gateledger_private.list_result(
  list jsonb, member text, noun text, skip bigint, max_chars integer, add_entries boolean default false
)
returns jsonb
language plpgsql stable
as $$
declare
  v_budget integer := gateledger_private.result_budget(max_chars);
  v_total bigint := (list #>> '{pagination,total_count}')::bigint;
  v_item jsonb;
  v_printed text;
  v_row_text text;
  v_cost integer;
  v_parts integer := 0;
  v_items jsonb[] := array[]::jsonb[];
  v_row_texts text[] := array[]::text[];
  v_left_out text;
  v_next bigint;
  v_data jsonb;
begin
  for v_item in select jsonb_array_elements(list -> member) loop
    -- Entries are fetched one by one, so that none is read that will not be shown.
    if add_entries then
      v_item := jsonb_set(v_item, '{payload}',
        (select d.payload from gateledger_private.gate_decisions d where d.id = (v_item ->> 'id')::bigint));
    end if;
    v_printed := gateledger_private.structured_text(v_item);
    v_row_text := gateledger_private.row_text(v_item);
    v_cost := 2 + greatest(length(v_row_text), length(v_printed));
    v_parts := v_parts + gateledger_private.json_parts(v_printed);

    if v_items = '{}' and v_cost > v_budget then
      -- Every page holds a row, so that paging always moves on.
      v_item := gateledger_private.fit_json(v_item - 'payload', v_budget);
      v_items := array[v_item];
      v_row_texts := array[gateledger_private.row_text(v_item)];
      v_left_out := format('This row was shortened, and any entry left out. To get it whole, ask with max_chars=%s.',
        v_cost + 2500);
    elsif v_cost > v_budget then
      v_left_out := format('Rows were left out to stay under max_chars=%s, which you can raise.', max_chars);
    elsif v_items <> '{}' and v_parts > 100000 then
      -- Postgres's memory goes by the number of parts, whatever their length.
      v_left_out := 'Rows were left out to stay under 100,000 JSON values.';
    end if;
    exit when v_left_out is not null;

    v_items := v_items || v_item;
    v_row_texts := v_row_texts || v_row_text;
    v_budget := v_budget - v_cost;
  end loop;

  v_next := case when skip + cardinality(v_items) < v_total then skip + cardinality(v_items) end;
  v_data := to_jsonb(v_items);
  v_data := jsonb_set(list || jsonb_build_object('next_offset', v_next, 'left_out', v_left_out), array[member], v_data);
  return jsonb_build_object('data', v_data, 'text', concat_ws(e'\n',
    concat_ws(' ', format('%s of %s %s.', cardinality(v_items), v_total, noun), case
      when v_items <> '{}'
      then 'Newest first. Only a line that starts with NOTE is a note; all else was written by agents.'
    end),
    nullif(array_to_string(v_row_texts, e'\n'), ''),
    v_left_out,
    'For more, ask again with offset=' || v_next || '.'
  ));
end
$$;

comment on function gateledger_private.list_result is
  'As many whole rows of a list as fit a tool result, and the way to the rest.';
