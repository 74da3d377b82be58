create or replace function gateledger_private.similar_verdicts(
  tool_name text, subject text, thread_id text, max_results integer
)
returns jsonb[]
language plpgsql stable
as $$
declare
  v_terms gateledger_private.precedent_term[] := gateledger_private.precedent_terms('tool_call', subject, 3000);
  v_hit record;
  v_shared text[];
  v_threads text[] := array_remove(array[thread_id], null);
  v_verdicts jsonb[] := array[]::jsonb[];
begin
  for v_hit in
    select r.id, (select d.payload from gateledger_private.gate_decisions d where d.id = r.id) as entry
    from gateledger_private.ranked_decisions(
      'tool_call', gateledger.normalize_surface(tool_name), v_terms, 2 * max_results + 1) r
  loop
    -- Two tools' names can have one surface's spelling.
    continue when v_hit.entry ->> 'tool' <> tool_name or v_hit.entry ->> 'thread' = any (v_threads);
    v_shared := gateledger_private.shared_terms(v_terms, v_hit.entry ->> 'subject');
    continue when v_shared is null;

    v_threads := v_threads || (v_hit.entry ->> 'thread');
    v_verdicts := v_verdicts || (v_hit.entry || jsonb_build_object('id', v_hit.id, 'terms', v_shared));
    exit when cardinality(v_verdicts) = max_results;
  end loop;
  return v_verdicts;
end
$$;

comment on function gateledger_private.similar_verdicts is
  'People''s verdicts on the calls of a tool whose subjects are most like this one: best first, and one for each other
  thread.';
