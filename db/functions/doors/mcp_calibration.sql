-- The MCP tools that a gate calibrates with.

create or replace function gateledger_private.mix_text(mix jsonb)
returns text
language sql stable strict
return (
  select concat_ws(', ',
    string_agg(format('%s %s (%s%%)',
      case
        when verdict ->> 'decision' is null then 'no verdict'
        else gateledger_private.quoted(verdict ->> 'decision', null)
      end,
      verdict -> 'count',
      round(100 * (verdict -> 'count')::numeric / (mix -> 'count')::numeric)
    ), ', ' order by n),
    'others ' || nullif((mix -> 'count')::bigint - coalesce(sum((verdict -> 'count')::bigint), 0), 0),
    case mix -> 'count' when '0' then 'none' end
  )
  from jsonb_array_elements(mix -> 'verdicts') with ordinality v (verdict, n)
);

comment on function gateledger_private.mix_text is
  'A verdict mix on one line, for a model. Verdicts that were left out are added up.';

create or replace function gateledger_private.rating_text(rating jsonb)
returns text
language sql stable strict
return gateledger_private.decision_text(rating)
  || case
    when rating ->> 'reason' is null then ''
    else e'\n  reason: ' || gateledger_private.quoted(rating ->> 'reason', null)
  end;

comment on function gateledger_private.rating_text is 'A decision in brief, for a model: one line, then its reason.';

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
