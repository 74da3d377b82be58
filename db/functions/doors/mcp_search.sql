-- The MCP tools that read decisions and notes.

create or replace function gateledger_private.note_text(note jsonb)
returns text
language sql stable strict
return format('NOTE by %s (%s: %s)%s: %s%s',
  case
    when note ->> 'author' is null then 'an unknown author'
    else gateledger_private.quoted(note ->> 'author', 200)
  end,
  note ->> 'channel',
  note ->> 'provenance',
  ', ' || (note ->> 'received_at'),
  gateledger_private.quoted(note ->> 'verdict', null),
  case when note ->> 'note' is not null then ' ' || gateledger_private.quoted(note ->> 'note', null) end
);

comment on function gateledger_private.note_text is
  'A note for a model. Only this starts a line with NOTE: an agent''s text is always quoted within a line.';

create or replace function gateledger_private.decision_text(decision jsonb)
returns text
language sql stable strict
return concat_ws(e'\n',
  concat_ws(' ',
    '#' || (decision ->> 'id'),
    coalesce(decision ->> 'decided_at', 'undated'),
    decision ->> 'gate',
    (
      select string_agg(field || '=' || gateledger_private.quoted(decision ->> field, null), ' ' order by n)
      from unnest('{surface,decision,artifact_url,title,recorded_by}'::text[]) with ordinality f (field, n)
      where decision ->> field is not null
    ),
    'via ' || (decision ->> 'recorded_via'),
    coalesce('RETRACTS #' || (decision ->> 'retracts_id'), 'corrects #' || (decision ->> 'corrects_id')),
    (
      select case decision -> 'retracted' when 'true' then 'RETRACTED' else 'CORRECTED' end
        || ' by #' || string_agg(id, ', #')
      from jsonb_array_elements_text(decision -> 'corrected_by') id
    )
  ),
  case when decision #>> '{excerpt,match}' is not null then concat('  match',
    ' of #' || nullif(decision ->> 'matched_id', decision ->> 'id'),
    ' in ' || nullif(gateledger_private.quoted(decision #>> '{excerpt,field}'), 'null'), ': ',
    gateledger_private.quoted(
      concat(decision #>> '{excerpt,before}', decision #>> '{excerpt,match}', decision #>> '{excerpt,after}'), null)
  ) end,
  (
    select '  outcomes, reported by a program and unverified: ' || string_agg(
      format('%s %s (outcome %s, %s)', gateledger_private.quoted(outcome ->> 'outcome', null),
        left(outcome ->> 'occurred_at', 10), outcome ->> 'id',
        coalesce('counts against #' || (outcome ->> 'decision_id'), 'before any rating')), ', ')
    from jsonb_array_elements(decision -> 'outcomes') outcome
  ),
  '  entry: ' || gateledger_private.visible(decision ->> 'payload'),
  (
    select string_agg(concat(gateledger_private.note_text(note), ' (on #' || (note #>> '{gate_decision,id}')
      || ', whose verdict was ' || gateledger_private.quoted(note #>> '{gate_decision,decision}', null) || ')'), e'\n')
    from jsonb_array_elements(decision -> 'human_feedback') note
  )
);

comment on function gateledger_private.decision_text is
  'A decision for a model: one line, then its excerpt, outcomes and entry if present, then its notes.';

create or replace function gateledger_private.row_text(item jsonb)
returns text
language sql stable strict
return case
  when item ? 'gate_decision'
  then gateledger_private.decision_text(item -> 'gate_decision') || e'\n' || gateledger_private.note_text(item)
  else gateledger_private.decision_text(item)
end;

comment on function gateledger_private.row_text is
  'A row of a list for a model: a decision, or a note under its decision.';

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

create or replace function gateledger_app.tool_search_gate_decisions(
  filters jsonb default '{}',
  "limit" integer default 10,
  "offset" integer default 0,
  include_payload boolean default false,
  max_chars integer default 20000
)
returns jsonb
language plpgsql stable security definer
set search_path = pg_catalog, pg_temp
as $$
begin
  return gateledger_private.list_result(
    gateledger_private.decision_list(filters, gateledger_private.offset_page("limit", "offset")) - 'suggestions',
    'gate_decisions', 'decisions', "offset", max_chars, add_entries => include_payload);
end
$$;

comment on function gateledger_app.tool_search_gate_decisions is
  'Find earlier ratings, newest first, with any notes that people left on them. Filters combine with AND.
  Read the warnings: they say why a search found nothing, and what to try.

  limit: How many rows, at most 100.
  offset: How many rows to skip.
  include_payload: Also give each whole entry. Entries are long, so narrow the search first.
  max_chars: The most characters that the result may have.';

create or replace function gateledger_app.tool_get_gate_decision_feedback(
  gate text default null,
  surface text default null,
  decision_id bigint default null,
  "limit" integer default 25,
  "offset" integer default 0,
  max_chars integer default 20000
)
returns jsonb
language plpgsql stable security definer
set search_path = pg_catalog, pg_temp
as $$
begin
  return gateledger_private.list_result(
    gateledger_private.note_list(gate, surface, decision_id, gateledger_private.offset_page("limit", "offset")),
    'human_feedback', 'notes', "offset", max_chars);
end
$$;

comment on function gateledger_app.tool_get_gate_decision_feedback is
  'Read the notes that people left on ratings, which is where they say that a gate was wrong. No tool can write one.

  gate: Only notes on this gate''s decisions.
  surface: Only notes on this surface''s decisions.
  decision_id: Only notes on this decision.
  limit: How many notes, at most 100.
  offset: How many notes to skip.
  max_chars: The most characters that the result may have.';

create or replace function gateledger_app.tool_get_gate_decision(
  id bigint, "offset" integer default 0, max_chars integer default 20000
)
returns jsonb
language plpgsql stable security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_budget integer := gateledger_private.result_budget(max_chars);
  v_skip integer := gateledger_private.checked_integer('offset', "offset", 0, 1000000000);
  v_found jsonb := gateledger.get_gate_decision(id);
  v_whole jsonb := v_found -> 'gate_decision';
  -- Like notes, they come once, on the first page.
  v_others jsonb := v_found - 'gate_decision' || jsonb_build_object('other_ratings', case v_skip
    when 0 then gateledger_private.fit_rows(v_found -> 'other_ratings', v_budget / 6)
    else '[]'
  end);
  v_others_text text := (
    select format('Other ratings of this artifact (%s of %s): ', count(*), v_others -> 'other_ratings_count')
      || string_agg(concat_ws(' ', '#' || (other ->> 'id'), other ->> 'decided_at', other ->> 'gate',
        coalesce('RETRACTS #' || (other ->> 'retracts_id'), gateledger_private.quoted(other ->> 'decision'))), '; ')
    from jsonb_array_elements(v_others -> 'other_ratings') other
  );
  v_entry text := gateledger_private.visible(v_whole ->> 'payload');
  v_brief jsonb;
  v_part text;
  v_next integer;
  v_left_out text;
begin
  v_budget := v_budget - length(gateledger_private.structured_text(v_others -> 'other_ratings'));
  if v_skip = 0 and length(gateledger_private.structured_text(v_whole)) <= v_budget then
    v_found := jsonb_set(v_others || '{"next_offset": null, "left_out": null}', '{gate_decision}', v_whole);
    return jsonb_build_object(
      'data', v_found,
      'text', concat_ws(e'\n', gateledger_private.decision_text(v_whole), v_others_text)
    );
  end if;
  perform gateledger_private.checked_integer('offset', v_skip, 0, length(v_entry) - 1);

  -- Notes come once, on the first page.
  v_brief := gateledger_private.fit_json(v_whole - '{payload,human_feedback}'::text[], v_budget / 3)
    || jsonb_build_object(
    'human_feedback', case v_skip
      when 0 then gateledger_private.fit_rows(v_whole -> 'human_feedback', v_budget / 3)
      else '[]'
    end);
  if v_skip = 0 and v_brief <> v_whole - 'payload' then
    v_left_out := format('Notes or fields were shortened or left out. To get all at once, ask with max_chars=%s.',
      least(length(gateledger_private.structured_text(v_found)) * 6 / 5 + 2500, 4000000));
  end if;

  -- As a JSON string, the part grows by one for each quote and backslash, so it at most doubles.
  v_budget := greatest(v_budget - length(gateledger_private.structured_text(v_brief)), 200);
  v_part := substr(v_entry, v_skip + 1, v_budget);
  v_part := left(v_part, greatest(v_budget / 2, v_budget - (length(to_json(v_part)::text) - length(v_part))));
  v_next := nullif(v_skip + length(v_part), length(v_entry));

  return jsonb_build_object(
    'data', v_others || jsonb_build_object('gate_decision', v_brief, 'payload_part', v_part, 'next_offset', v_next,
      'left_out', v_left_out),
    'text', concat_ws(e'\n',
      gateledger_private.decision_text(v_brief),
      v_others_text,
      -- Printed JSON has no line break, so a part cannot start a line wherever it is cut.
      format('  entry, characters %s to %s of %s: %s', v_skip + 1, v_skip + length(v_part), length(v_entry), v_part),
      v_left_out,
      'For the next part, ask again with offset=' || v_next || '.'
    )
  );
end
$$;

comment on function gateledger_app.tool_get_gate_decision is
  'Read one decision with its whole entry, its notes and the other ratings of its artifact.
  A long entry comes in parts, which join into its JSON. Only a line that starts with NOTE is a note from a person.

  id: The decision''s id.
  offset: How many characters of the entry to skip. Each part gives the next one''s.
  max_chars: The most characters that the result may have.';
