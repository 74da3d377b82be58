create or replace function gateledger_private.precedents_for(
  gate gateledger_private.gates, entry jsonb, surface text, max_results integer, left_out bigint
)
returns jsonb
language plpgsql stable
as $$
declare
  v_terms gateledger_private.precedent_term[] :=
    gateledger_private.precedent_terms(gate.name, gateledger_private.entry_prose(gate, entry), 30000);
  v_hit record;
  v_shared text[];
  v_rating jsonb;
  v_seen bigint[] := array_remove(array[left_out], null);
  v_precedents jsonb[] := array[]::jsonb[];
begin
  for v_hit in
    select r.id, r.score, (select d.payload from gateledger_private.gate_decisions d where d.id = r.id) as payload,
      gateledger_private.standing_rating(r.id, surface) as rating_id
    from gateledger_private.ranked_decisions(gate.name, surface, v_terms, 50 + 5 * max_results) r
  loop
    continue when v_hit.rating_id is null or v_hit.rating_id = any (v_seen);
    v_shared := gateledger_private.shared_terms(v_terms, gateledger_private.entry_prose(gate, v_hit.payload));
    continue when v_shared is null;

    v_seen := v_seen || v_hit.rating_id;
    v_rating := gateledger_private.listed_decision(v_hit.rating_id, false);
    v_precedents := v_precedents || (
      '{"outcomes": []}' || v_rating || jsonb_build_object(
        'human_feedback', gateledger_private.artifact_notes(v_rating),
        'score', v_hit.score,
        'terms', v_shared,
        'matched_id', v_hit.id,
        'excerpt', gateledger_private.excerpt(v_hit.payload - gate.artifact_key, v_shared[1])
      )
    );
    exit when cardinality(v_precedents) = max_results;
  end loop;
  return to_jsonb(v_precedents);
end
$$;

comment on function gateledger_private.precedents_for is
  'The current ratings of the artifacts most like an entry, best first, but for the one left out.';
