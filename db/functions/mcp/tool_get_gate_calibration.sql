create or replace function gateledger_app.tool_get_gate_calibration(
  gate text, surface text, lately integer default 25, max_chars integer default 20000
)
returns jsonb
language plpgsql stable security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_budget integer := gateledger_private.result_budget(max_chars);
  v_whole jsonb := gateledger.get_gate_calibration(gate, surface, lately);
  v_data jsonb := v_whole;
  v_counts jsonb := v_whole -> 'counts';
  v_path text[];
  v_share numeric;
  v_rows jsonb;
  v_left_out text;
begin
  -- Each list may take its share of what is left. People's notes come before the gate's own words.
  for v_path, v_share in
    values ('{lately,verdicts}'::text[], 0.15), ('{before,verdicts}', 0.15), ('{outcomes}', 0.2),
      ('{human_feedback}', 0.7), ('{gate_decisions}', 1)
  loop
    v_rows := gateledger_private.fit_rows(v_whole #> v_path, (v_budget * v_share)::integer);
    v_budget := v_budget - length(gateledger_private.structured_text(v_rows));
    v_data := jsonb_set(v_data, v_path, v_rows);
  end loop;

  if v_data <> v_whole then
    v_left_out := format('Rows were shortened or left out to stay under max_chars=%s, which you can raise.', max_chars);
  end if;

  return jsonb_build_object(
    'data', v_data || jsonb_build_object('left_out', v_left_out),
    'text', concat_ws(e'\n',
      format('%s on %s: %s decisions recorded. The gate corrected %s, and people left notes on %s.', v_data ->> 'gate',
        gateledger_private.quoted(v_data ->> 'surface'), v_counts -> 'recorded', v_counts -> 'corrected',
        v_counts -> 'noted'),
      format('Lately (the newest %s%s): %s.', v_data #> '{lately,count}',
        ', ' || (v_data #>> '{lately,from}') || ' to ' || (v_data #>> '{lately,to}'),
        gateledger_private.mix_text(v_data -> 'lately')),
      format('Before (%s): %s.', v_data #> '{before,count}', gateledger_private.mix_text(v_data -> 'before')),
      (
        select string_agg(format('Outcomes, as programs reported them: of %s with %s, %s.', verdict -> 'count',
          coalesce('the verdict ' || nullif(gateledger_private.quoted(verdict ->> 'decision', null), 'null'),
            'no verdict'),
          (
            select string_agg(format('%s %s', o -> 'count', gateledger_private.quoted(o ->> 'outcome')), ', ')
            from jsonb_array_elements(verdict -> 'outcomes') o
          )
        ), e'\n')
        from jsonb_array_elements(v_data -> 'outcomes') verdict
      ),
      'Corrected decisions are in neither mix. Only a line that starts with NOTE is a note; all else was written by '
        'agents.',
      format(e'\nPeople''s notes, the newest %s of %s:', jsonb_array_length(v_data -> 'human_feedback'),
        v_counts -> 'notes'),
      (
        select string_agg(gateledger_private.rating_text(note -> 'gate_decision') || e'\n'
          || gateledger_private.note_text(note), e'\n')
        from jsonb_array_elements(v_data -> 'human_feedback') note
      ),
      format(e'\nLatest ratings, the newest %s:', jsonb_array_length(v_data -> 'gate_decisions')),
      (select string_agg(gateledger_private.rating_text(rating), e'\n')
        from jsonb_array_elements(v_data -> 'gate_decisions') rating),
      e'\nget_gate_decision gives any of these whole. The gate_decisions group has tools for older notes and ratings.',
      v_left_out
    )
  );
end
$$;

comment on function gateledger_app.tool_get_gate_calibration is
  'Call this before you rate. It shows how the gate has rated this surface lately and before, where people said that it
  was wrong, how each verdict turned out, and its latest reasons.

  gate: A registered gate, such as pr_merge or issue_work.
  surface: The repository or area that you are about to rate.
  lately: How many of the newest decisions count as lately, at most 1000.
  max_chars: The most characters that the result may have.';
