create or replace function gateledger_private.parse_filters(filters jsonb)
returns gateledger_private.decision_filter
language plpgsql stable
as $$
declare
  v_filter gateledger_private.decision_filter;
  v_field record;
  v_text text;
begin
  if jsonb_typeof(filters) <> 'object' then
    perform gateledger_private.fail('invalid_filter', format('filters is a JSON %s.', jsonb_typeof(filters)),
      'Give an object, such as {"surface": "shop"}.');
  end if;

  for v_field in
    select f.name, f.type, f.max_length, filters -> f.name as value
    from gateledger_private.filter_fields f where filters ? f.name
  loop
    if jsonb_typeof(v_field.value) in ('object', 'array') then
      if v_field.name not in ('entry', 'decision_not') then
        perform gateledger_private.fail('invalid_filter',
          format('%s is a JSON %s.', v_field.name, jsonb_typeof(v_field.value)), 'Give one value.');
      end if;
      perform gateledger_private.checked_json(v_field.name, v_field.value, 64, 8192);
    end if;
    v_text := v_field.value #>> '{}';
    if length(v_text) > v_field.max_length then
      perform gateledger_private.fail('invalid_filter',
        format('%s has %s characters, and the limit is %s.', v_field.name, length(v_text), v_field.max_length),
        'Search for a part of it.');
    end if;
    v_text := gateledger_private.trimmed(v_text);
    continue when v_text is null;

    if v_field.name in ('from', 'to') and gateledger_private.parse_date(v_text) is null then
      perform gateledger_private.fail('invalid_filter', gateledger_private.date_problem(v_field.name, v_text),
        'Write it as YYYY-MM-DD.');
    elsif v_field.type = 'boolean' and gateledger_private.parse_boolean(v_text) is null then
      perform gateledger_private.fail('invalid_filter',
        format('%s is %s.', v_field.name, gateledger_private.quoted(v_text)), 'Give true or false.');
    end if;

    case v_field.name
      when 'gate' then v_filter.gate := (gateledger_private.readable_gate(v_text)).name;
      when 'surface' then v_filter.surface := gateledger.normalize_surface(v_text);
      when 'decision' then v_filter.decision := v_text;
      when 'decision_not' then v_filter.decision_not := gateledger_private.parse_verdicts(v_text);
      when 'artifact_url' then v_filter.artifact_url := v_text;
      when 'artifact_query' then v_filter.artifact_query := v_text;
      when 'from' then v_filter.from_date := gateledger_private.parse_date(v_text);
      when 'to' then v_filter.to_date := gateledger_private.parse_date(v_text);
      -- Untrimmed: a space at either end is part of what to find.
      when 'query' then v_filter.query := v_field.value #>> '{}';
      when 'words' then v_filter.words := gateledger_private.parse_words(v_text);
      when 'entry' then v_filter.entry := gateledger_private.parse_entry_filter(v_text);
      when 'with_human_feedback' then
        v_filter.with_human_feedback := nullif(gateledger_private.parse_boolean(v_text), false);
      when 'current' then v_filter.only_current := nullif(gateledger_private.parse_boolean(v_text), false);
    end case;
  end loop;

  if v_filter.from_date > v_filter.to_date then
    perform gateledger_private.fail('invalid_filter',
      format('from (%s) is after to (%s).', to_json(v_filter.from_date), to_json(v_filter.to_date)), 'Swap them.');
  end if;
  return v_filter;
end
$$;

comment on function gateledger_private.parse_filters is 'Filters as a caller gave them, checked and normalised.';
