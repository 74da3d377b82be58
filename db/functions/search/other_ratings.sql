create or replace function gateledger_private.other_ratings(id bigint, artifact_url text, corrects_id bigint)
returns jsonb
language plpgsql stable
-- The plan is kept, and must still suit when the ledger has grown from nothing.
set enable_seqscan = off
set jit = off
as $$
begin
  return (
    with related as (
      select d.id, d.gate, d.surface, d.decided_at, d.decision, d.corrects_id, d.is_retraction
      from gateledger_private.decisions_on(other_ratings.artifact_url) d
      union
      -- With no URL, only a correction says that two decisions are about one artifact.
      select d.id, d.gate, d.surface, d.decided_at, d.decision, d.corrects_id, d.is_retraction
      from gateledger_private.gate_decisions d
      where d.corrects_id = other_ratings.id or d.id = other_ratings.corrects_id
    )
    select jsonb_build_object(
      'other_ratings_count', (select count(*) from related r where r.id <> other_ratings.id),
      'other_ratings', array(
        select jsonb_build_object(
          'id', r.id, 'gate', r.gate, 'surface', r.surface, 'decided_at', r.decided_at, 'decision', r.decision,
          'corrects_id', r.corrects_id, 'retracts_id', case when r.is_retraction then r.corrects_id end
        )
        from related r where r.id <> other_ratings.id
        order by r.decided_at desc nulls last, r.id desc limit 20
      )
    )
  );
end
$$;

comment on function gateledger_private.other_ratings is
  'The 20 newest other decisions on a decision''s artifact, by any gate, and how many there are in all.';
