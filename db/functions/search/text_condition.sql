create or replace function gateledger_private.text_condition(query text)
returns text
language plpgsql stable
as $$
declare
  v_spelling text;
  v_found record;
  v_certain bigint[] := array[]::bigint[];
  v_possible bigint[] := array[]::bigint[];
  v_checks text[];
begin
  foreach v_spelling in array gateledger_private.query_spellings(query) loop
    v_found := gateledger_private.text_candidates(v_spelling);
    v_certain := v_certain || v_found.certain;
    v_possible := case when v_possible is not null and v_found.possible is not null then v_possible || v_found.possible end;
    v_checks := v_checks || format('strpos(t.folded, %L) > 0', v_spelling);
  end loop;

  -- With the ids written out, the planner knows how many there are. It checks entries last, after every other filter.
  return concat_ws(' and ',
    case when v_possible is not null then format('d.id = any (%L::bigint[])', v_certain || v_possible) end,
    case when v_possible is distinct from '{}' then format(
      '(d.id = any (%L::bigint[]) or (select %s from gateledger_private.decision_texts t where t.id = d.id))',
      v_certain, array_to_string(v_checks, ' or ')
    ) end
  );
end
$$;

comment on function gateledger_private.text_condition is 'The condition on gate_decisions d that its entry holds a query.';
