create or replace function gateledger_app.tool_list_gate_surfaces(
  gate text default null, "offset" integer default 0, max_chars integer default 20000
)
returns jsonb
language plpgsql stable security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_budget integer := gateledger_private.result_budget(max_chars);
  v_skip integer := gateledger_private.checked_integer('offset', "offset", 0, 2147483647);
  v_list jsonb := gateledger.list_gate_surfaces(gate);
  v_total integer := jsonb_array_length(v_list -> 'gate_surfaces');
  v_rest jsonb := to_jsonb(array(select jsonb_array_elements(v_list -> 'gate_surfaces') offset v_skip));
  v_rows jsonb := gateledger_private.fit_rows(v_rest, v_budget);
  v_next integer := nullif(least(v_skip + jsonb_array_length(v_rows), v_total), v_total);
  v_left_out text;
begin
  if exists (select from jsonb_array_elements(v_rows) with ordinality r (item, n)
    where item <> v_rest -> (n::integer - 1))
  then
    v_left_out := format('Rows were shortened to stay under max_chars=%s, which you can raise.', max_chars);
  end if;
  if v_skip > 0 and v_skip >= v_total then
    v_list := gateledger_app.add_warnings(v_list,
      array[format('This offset is past the end: there are %s in all.', v_total)]);
  end if;

  return jsonb_build_object(
    'data', v_list || jsonb_build_object('gate_surfaces', v_rows, 'next_offset', v_next, 'left_out', v_left_out),
    'text', concat_ws(e'\n',
      format('%s of %s surfaces. Verdicts leave corrected decisions out.', jsonb_array_length(v_rows), v_total),
      (
        select string_agg(format('%s %s: %s decisions, %s corrected, %s with notes%s. Verdicts: %s.',
          item ->> 'gate', gateledger_private.quoted(item ->> 'surface', null), item -> 'count', item -> 'corrected',
          item -> 'noted',
          ', last on ' || (item ->> 'last_decided_at'), gateledger_private.mix_text(item)
        ), e'\n')
        from jsonb_array_elements(v_rows) item
      ),
      v_left_out,
      'For more, ask again with offset=' || v_next || '.'
    )
  );
end
$$;

comment on function gateledger_app.tool_list_gate_surfaces is
  'List the surfaces that the ledger knows and the verdicts given on each, with counts. Use their spellings
  when you search or record.

  gate: Only this gate. The surfaces of tool_call appear only when it is named.
  offset: How many surfaces to skip.
  max_chars: The most characters that the result may have.';
