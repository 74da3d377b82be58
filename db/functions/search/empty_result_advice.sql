create or replace function gateledger_private.empty_result_advice(
  filters jsonb, filter gateledger_private.decision_filter
)
returns setof gateledger_private.advice
language plpgsql stable
as $$
declare
  v_texts constant text[] := array['query', 'words', 'entry'];
  v_given text[] := array(
    select f.name from gateledger_private.filter_fields f
    where gateledger_private.parse_filters(jsonb_build_object(f.name, filters -> f.name)) is distinct from
      gateledger_private.parse_filters('{}')
  );
  v_others text[] := array(select name from unnest(v_given) name where name <> all (v_texts) and name <> 'gate');
  v_explained boolean;
  v_name text;
  v_count bigint := 0;
begin
  return query select * from gateledger_private.misspelt_filter_advice(filter);
  v_explained := found;

  -- Reviews may be very many, so they are counted only where the tallies or the text index can answer.
  if filter.gate is null and (v_given && v_texts or v_given <@ array['surface', 'decision'])
    and exists (select from gateledger.gates g where g.name = 'tool_call' and g.readable)
  then
    if gateledger_private.count_decisions('{"gate": "tool_call"}') > 0 then
      v_count := gateledger_private.count_decisions(filters || '{"gate": "tool_call"}');
    end if;
  end if;
  if v_count > 0 then
    return query select
      format('People''s reviews are listed only when the gate is tool_call, where this finds %s.',
        gateledger_private.decision_count(v_count)),
      '{"gate": "tool_call"}'::jsonb;
    return;
  elsif v_explained then
    return;
  elsif gateledger_private.count_decisions(jsonb_build_object('gate', filter.gate)) = 0 then
    return query select
      coalesce('The gate ' || filter.gate || ' has recorded no decision yet.', 'No gate has recorded a decision yet.'),
      null::jsonb;
    return;
  end if;

  -- Text is costly to match, so the other filters are tried without all at once, and not one by one.
  if v_given && v_texts then
    if v_others <> '{}' then
      v_count := gateledger_private.count_decisions(filters - v_others);
    end if;
    if v_count = 0 then
      return query select * from gateledger_private.unmatched_text_advice(filter);
    else
      return next gateledger_private.fewer_filters_advice(v_others, v_count);
    end if;
    return;
  end if;

  foreach v_name in array v_given loop
    v_count := case when cardinality(v_given) > 1 then gateledger_private.count_decisions(filters - v_name) end;
    if v_count > 0 then
      return next gateledger_private.fewer_filters_advice(array[v_name], v_count);
      v_explained := true;
    end if;
  end loop;
  if not v_explained then
    return next gateledger_private.fewer_filters_advice(v_others,
      gateledger_private.count_decisions(filters - v_others));
  end if;
end
$$;

comment on function gateledger_private.empty_result_advice is
  'Why a search found nothing. There is always a reason: a typo, the gate, the text, or a filter too many.';
