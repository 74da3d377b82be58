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
