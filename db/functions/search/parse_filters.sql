create or replace function gateledger_private.parse_filters(filters jsonb)
returns gateledger_private.decision_filter
language plpgsql stable
as $$
declare
  v_filter gateledger_private.decision_filter;
  v_name text;
  v_value jsonb;
  v_text text;
begin
  if jsonb_typeof(filters) <> 'object' then
    perform gateledger_private.fail('invalid_filter', format('filters is a JSON %s.', jsonb_typeof(filters)),
      'Give an object, such as {"surface": "shop"}.');
  end if;

  for v_name, v_value in select f.name, filters -> f.name from gateledger_private.filter_fields f
    where filters ? f.name loop
    if jsonb_typeof(v_value) in ('object', 'array') then
      perform gateledger_private.fail('invalid_filter', format('%s is a JSON %s.', v_name, jsonb_typeof(v_value)),
        'Give one value.');
    end if;
    v_text := gateledger_private.trimmed(v_value #>> '{}');
    continue when v_text is null;

    if v_name in ('from', 'to') and gateledger_private.parse_date(v_text) is null then
      perform gateledger_private.fail('invalid_filter', gateledger_private.date_problem(v_name, v_text),
        'Write it as YYYY-MM-DD.');
    elsif v_name in ('with_human_feedback', 'current') and gateledger_private.parse_boolean(v_text) is null then
      perform gateledger_private.fail('invalid_filter', format('%s is %s.', v_name, gateledger_private.quoted(v_text)),
        'Give true or false.');
    end if;

    case v_name
      when 'gate' then v_filter.gate := (gateledger_private.resolve_gate(v_text)).name;
      when 'surface' then v_filter.surface := gateledger.normalize_surface(v_text);
      when 'decision' then v_filter.decision := v_text;
      when 'artifact_url' then v_filter.artifact_url := v_text;
      when 'artifact_query' then v_filter.artifact_query := v_text;
      when 'from' then v_filter.from_date := gateledger_private.parse_date(v_text);
      when 'to' then v_filter.to_date := gateledger_private.parse_date(v_text);
      -- Untrimmed: a space at either end is part of what to find.
      when 'query' then v_filter.query := v_value #>> '{}';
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
