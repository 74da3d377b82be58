create or replace function gateledger_private.filter_condition(filter gateledger_private.decision_filter)
returns text
language plpgsql stable
as $body$
declare
  v_condition text;
  v_search gateledger_private.decision_filter := filter;
  v_text text;
  v_matches bigint[];
  v_ids bigint[];
  v_holds_texts text;
begin
  -- Only the conditions in use are written, so each search gets a plan of its own.
  v_condition := concat_ws(' and ',
    -- Spelt as the indexes are, which keep reviews and ratings apart.
    case when filter.gate = 'tool_call' then $$d.gate = 'tool_call'$$ else $$d.gate <> 'tool_call'$$ end,
    case when filter.gate <> 'tool_call' then 'd.gate = $1.gate' end,
    case when filter.surface is not null then 'd.surface = $1.surface' end,
    case when filter.decision is not null then
      -- The few spellings in use are folded, instead of every row.
      'd.decision = any (array(select distinct t.decision from gateledger_private.decision_tallies t
        where gateledger_private.fold(t.decision) = gateledger_private.fold($1.decision)))'
    end,
    case when filter.decision_not is not null then
      '(gateledger_private.fold(d.decision) = any ($1.decision_not)) is not true'
    end,
    case when filter.artifact_url is not null then 'd.artifact_url = $1.artifact_url' end,
    case when filter.artifact_query is not null then
      $$gateledger_private.fold(d.artifact_url) like '%'
        || gateledger_private.like_literal(gateledger_private.fold($1.artifact_query)) || '%'$$
    end,
    case when filter.from_date is not null then 'd.decided_at >= $1.from_date' end,
    case when filter.to_date is not null then 'd.decided_at <= $1.to_date' end,
    case when filter.with_human_feedback then
      'exists (select from gateledger_private.gate_decision_feedbacks f where f.gate_decision_id = d.id)'
    end,
    case when filter.only_current then
      'd.is_retraction is null
        and not exists (select from gateledger_private.gate_decisions later where later.corrects_id = d.id)
        and not exists (
          select from gateledger_private.superseded s where (s.surface, s.gate, s.id) = (d.surface, d.gate, d.id)
        )'
    end
  );

  -- Each text is sought among the entries that hold those before it.
  foreach v_text in array gateledger_private.required_texts(filter) loop
    v_search.query := v_text;
    v_matches := gateledger_private.text_matches(v_search, concat_ws(' and ', v_condition, v_holds_texts));
    if v_ids is not null then
      v_matches := array(select unnest(v_matches) intersect select unnest(v_ids));
    end if;
    v_ids := v_matches;
    -- With the ids written out, the planner knows how many there are.
    v_holds_texts := format('d.id = any (%L::bigint[])', v_ids);
    exit when v_ids = '{}';
  end loop;

  return concat_ws(' and ', v_condition, v_holds_texts,
    case when filter.entry is not null then 'd.payload @> $1.entry' end);
end
$body$;

comment on function gateledger_private.filter_condition is
  'The one implementation of the filters: a condition on gate_decisions d, which takes the filter as $1.';
