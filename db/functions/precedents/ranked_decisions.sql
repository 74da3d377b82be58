create or replace function gateledger_private.ranked_decisions(
  gate text, surface text, terms gateledger_private.precedent_term[], at_most integer
)
returns table (id bigint, score numeric)
language plpgsql stable
-- The planner cannot know how many postings there are. Hashing suits any number.
set enable_sort = off
set work_mem = '24MB'
set jit = off
as $$
declare
  v_mean_bytes float8 := (gateledger_private.gate_totals(gate)).mean_bytes;
  -- BM25 with its usual k1 = 1.2 and b = 0.75, for each length and count that a posting can have.
  v_fit float8[] := array(
    select n.times / (n.times + 1.2 * (0.25 + 0.75 * gateledger_private.posted_bytes(p) / v_mean_bytes))
    from generate_series(0, 1023) p, gateledger_private.posted_occurrences(p) n (times)
  );
begin
  return query
  select best.id, round(best.score::numeric, 3)
  from (
    -- As a real, so that equal entries tie whatever order their words were added in.
    select gateledger_private.posted_id(p.posting) as id, sum(p.weight * v_fit[p.posting % 1024 + 1])::real as score
    from (select t.weight, t.evidence, unnest(t.postings) as posting from unnest(terms) t) p
    group by 1 having sum(p.evidence) >= 1
    order by 2 desc, 1 desc
    offset 0
  ) best
  where ranked_decisions.surface is null
    or ranked_decisions.surface = (select d.surface from gateledger_private.gate_decisions d where d.id = best.id)
  limit at_most;
end
$$;

comment on function gateledger_private.ranked_decisions is
  'The decisions that share the most with a draft, best first.';
