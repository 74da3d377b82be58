create or replace function gateledger_private.text_matches(
  filter gateledger_private.decision_filter, other_conditions text
)
returns bigint[]
language plpgsql stable
-- The planner overestimates these steps, and would compile them or start workers for each.
set jit = off
set max_parallel_workers_per_gather = 0
as $$
declare
  v_spellings text[] := gateledger_private.query_spellings(filter.query);
  v_spelling text;
  v_found record;
  v_certain bigint[] := array[]::bigint[];
  v_possible bigint[] := gateledger_private.queued_decisions(filter.gate);
begin
  foreach v_spelling in array v_spellings loop
    v_found := gateledger_private.text_candidates(filter.gate, v_spelling);
    v_certain := v_certain || v_found.certain;
    v_possible := case
      when v_possible is not null and v_found.possible is not null then v_possible || v_found.possible
    end;
  end loop;

  -- Reading entries is the costly step, so the other filters go first.
  execute format(
    'select array(select d.id from gateledger_private.gate_decisions d where %s and ($2 is null or d.id = any ($2)) '
      'except select unnest($3))',
    other_conditions
  ) into v_possible using filter, v_possible, v_certain;

  if cardinality(v_spellings) > 1 then
    v_certain := array(select distinct unnest(v_certain));
  end if;
  return v_certain || gateledger_private.decisions_holding(v_spellings, v_possible);
end
$$;

comment on function gateledger_private.text_matches is
  'Decisions whose entry holds the filter''s query: all that meet the other conditions, and perhaps some that do not.';
