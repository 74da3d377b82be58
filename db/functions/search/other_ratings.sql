create or replace function gateledger_private.other_ratings(id bigint, artifact_url text, corrects_id bigint)
returns jsonb
language plpgsql stable
-- The plan is kept, and must still suit when the ledger has grown from nothing: one probe for each condition.
set enable_seqscan = off
set enable_indexscan = off
set plan_cache_mode = force_generic_plan
set jit = off
as $$
declare
  v_other record;
  v_count bigint := 0;
  v_ratings jsonb := '[]'::jsonb;
begin
  for v_other in
    select d.id, d.gate, d.surface, d.decided_at, d.decision, d.corrects_id, d.is_retraction, count(*) over () as total
    from gateledger_private.gate_decisions d
    where d.id <> other_ratings.id and (
      d.artifact_url = other_ratings.artifact_url
      -- With no URL, only a correction says that two decisions are about one artifact.
      or d.corrects_id = other_ratings.id or d.id = other_ratings.corrects_id
    )
    order by d.decided_at desc nulls last, d.id desc limit 20
  loop
    v_count := v_other.total;
    v_ratings := v_ratings || jsonb_build_object(
      'id', v_other.id, 'gate', v_other.gate, 'surface', v_other.surface, 'decided_at', v_other.decided_at,
      'decision', v_other.decision, 'corrects_id', v_other.corrects_id,
      'retracts_id', case when v_other.is_retraction then v_other.corrects_id end
    );
  end loop;
  return jsonb_build_object('other_ratings_count', v_count, 'other_ratings', v_ratings);
end
$$;

comment on function gateledger_private.other_ratings is
  'The 20 newest other decisions on a decision''s artifact, by any gate, and how many there are in all.';
