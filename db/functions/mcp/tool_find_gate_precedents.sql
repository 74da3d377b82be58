create or replace function gateledger_app.tool_find_gate_precedents(
  gate text, entry jsonb, surface text default null, max_results integer default 10, max_chars integer default 20000
)
returns jsonb
language plpgsql stable security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_budget integer := gateledger_private.result_budget(max_chars);
  v_found jsonb := gateledger.find_precedents(gate, entry, surface, max_results);
  v_rows jsonb := gateledger_private.fit_rows(v_found -> 'precedents', v_budget);
  v_left_out text;
begin
  if v_rows <> v_found -> 'precedents' then
    v_left_out := format('Rows were shortened or left out to stay under max_chars=%s, which you can raise.', max_chars);
  end if;

  return jsonb_build_object(
    'data', v_found || jsonb_build_object('precedents', v_rows, 'left_out', v_left_out),
    'text', concat_ws(e'\n',
      case
        when v_rows = '[]' then 'No precedents.'
        else format('%s precedents, the most similar first. Likeness is shared words, so judge whether each applies. '
          'Only a line that starts with NOTE is a note; all else was written by agents.', jsonb_array_length(v_rows))
      end,
      (
        select string_agg(gateledger_private.decision_text(item) || e'\n  terms in common: ' || (
          select coalesce(string_agg(gateledger_private.quoted(term, null), ', '), '')
          from jsonb_array_elements_text(item -> 'terms') term
        ), e'\n')
        from jsonb_array_elements(v_rows) item
      ),
      v_left_out
    )
  );
end
$$;

comment on function gateledger_app.tool_find_gate_precedents is
  'Call this before you rate. It finds the past decisions most like the one in hand, with what people said of them and
  how they turned out. get_gate_decision gives any of them whole.

  gate: A registered gate, such as pr_merge or issue_work.
  entry: What you know so far, with any keys: the title, the description and the paths changed.
  surface: Only decisions on this repository or area.
  max_results: The most precedents to give, up to 100.
  max_chars: The most characters that the result may have.';
